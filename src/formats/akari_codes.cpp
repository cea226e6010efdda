// Tatham's game IDs and pzprjs's links. Both give the width first, and then runs of cells.
#include "formats/akari.hpp"
#include "text/tokens.hpp"

#include <charconv>

namespace gridtally::akari {
namespace {

// What mail and social sites append to a link starts with one of these. Neither code has any.
constexpr std::string_view kTailStarts = "&?#=";

// With `%3A` as `:`, and so on.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    u8 byte = 0;
    const bool is_escape =
        text[0] == '%' && text.size() >= 3 &&
        std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
    decoded += is_escape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

bool is_link(std::string_view text) {
  const std::size_t query = text.find('?');
  return query != std::string_view::npos && text.find('/', query) != std::string_view::npos;
}

// The pzprv3 file that a link holds in place of a code, after any `key=value&` pairs; or nothing.
std::string_view file_in_link(std::string_view text) {
  for (std::size_t at = text.find('?'); at != std::string_view::npos;
       at = text.find_first_of("?&", at + 1))
    if (const std::string_view rest = text.substr(at + 1); rest.starts_with("pzprv3"))
      return rest.substr(0, rest.find_first_of("&?"));  // `#` is a lamp
  return {};
}

// With a colon before its cells, or a `#` before a seed.
bool is_game_id(std::string_view text) {
  const std::size_t end = text.find_first_of(":#"), times = text.find_first_not_of("0123456789");
  if (end == std::string_view::npos || times == 0 ||
      text.substr(0, end).find_first_not_of("0123456789xbsdr") != std::string_view::npos)
    return false;
  return text[times] == 'x' || text[end] == ':';
}

// The address of one of Tatham's pages, with a game ID as its fragment.
bool is_permalink(std::string_view text) {
  const std::string_view page = text.substr(0, text.find('#'));
  const bool is_page = page.find("://") != std::string_view::npos || page.ends_with(".html");
  return is_page && page.size() < text.size() && is_game_id(text.substr(page.size() + 1));
}

class CodeReader {
 public:
  // Throws BadInput at a character of the code.
  using Reject = std::function<void(const char* where, std::string_view cause)>;

  CodeReader(std::string_view code, Reject reject, Context& context)
      : reject_(std::move(reject)), context_(context), rest_(code) {}

  Puzzle permalink() {
    const std::string_view page = rest_.substr(0, rest_.find('#'));
    if (page.find("lightup") == std::string_view::npos)
      reject("the link is not to Light Up; if its game is Akari, copy only what follows the #");
    rest_.remove_prefix(page.size() + 1);
    rest_ = rest_.substr(0, rest_.find_first_of(kTailStarts, rest_.find_first_of(":#") + 1));
    return tatham();
  }

  Puzzle tatham() {
    const std::string_view id = rest_;
    rest_.remove_prefix(std::min(rest_.find_first_of(":#"), rest_.size()));
    if (rest_.starts_with('#'))
      reject(
          "this is a seed for Tatham's own generator, and holds no board; copy the game ID with a "
          "colon, from Game > Specific or the link to the puzzle by game ID");
    if (!take(":")) reject("expected a colon, and then the cells");
    const std::string_view description = std::exchange(rest_, id);
    return described(description);
  }

  // The code starts with the size of this description.
  Puzzle described(std::string_view description) {
    const Index columns = number(), rows = take("x") ? number() : columns;
    rest_ = description;
    if (static_cast<double>(rows) * columns > 26.0 * rest_.size())
      reject("the ID has fewer cells than its size says");
    Puzzle puzzle = open_puzzle(rows, columns);
    Index place = 0;
    for (; !rest_.empty(); rest_.remove_prefix(1)) {
      const char mark = rest_[0];
      const bool run = mark >= 'a' && mark <= 'z';
      if (!run && mark != 'B' && (mark < '0' || mark > '4'))
        reject("expected a to z, B, or 0 to 4");
      place += run ? mark - 'a' + 1 : 1;
      if (place > puzzle.size()) reject("the ID has more cells than its size says");
      if (!run) puzzle[place - 1] = static_cast<std::int8_t>(mark == 'B' ? kPlainWall : mark - '0');
    }
    if (place < puzzle.size()) reject("the ID has fewer cells than its size says");
    return puzzle;
  }

  Puzzle link() {
    // The name follows any `key=value&` pairs, and the address of any site that redirects to it.
    const std::string_view query = rest_.substr(rest_.find('?'));
    for (rest_ = query; !take_name();) {
      const std::size_t next = rest_.find_first_of("?&", 1);
      if (next == std::string_view::npos) {
        rest_ = query.substr(1);
        reject("the link is not to an Akari puzzle");
      }
      rest_.remove_prefix(next);
    }
    rest_ = rest_.substr(0, rest_.find_first_of(kTailStarts));
    if (!take("_edit")) take("_play");
    if (take("/v:")) reject("the link is to a variant with other rules");
    const auto side = [&] {
      if (!take("/")) reject("expected a slash, and then a side");
      return number();
    };
    const Index columns = side(), rows = side();
    if (!rest_.empty() && !take("/")) reject("expected a slash, and then the cells");
    if (rest_.ends_with('/')) rest_.remove_suffix(1);
    Puzzle puzzle = open_puzzle(rows, columns);
    if (rest_.empty()) return puzzle;  // a size alone is an open board
    Index place = 0;
    for (; !rest_.empty(); rest_.remove_prefix(1)) {
      const char mark = rest_[0];
      if (place >= puzzle.size()) reject("the link has more cells than its size says");
      const std::size_t clue = std::string_view("0123456789abcde").find(mark);
      if (clue == std::string_view::npos && mark != '.' && (mark < 'g' || mark > 'z'))
        reject("expected 0 to 9, a to e, g to z, or a dot");
      if (mark < 'g') puzzle[place] = static_cast<std::int8_t>(mark == '.' ? kPlainWall : clue % 5);
      place += mark == '.' ? 1 : mark < 'g' ? 1 + clue / 5 : mark - 'g' + 1;
    }
    // pzprjs writes every cell, the open ones at the end too.
    if (place < puzzle.size())
      reject(fmt::format("the link ends after {} of its {} cells; copy all of it", place,
                         puzzle.size()));
    return puzzle;
  }

 private:
  void reject(std::string_view cause) const { reject_(rest_.data(), cause); }

  // After the `?` or `&` that the code starts with.
  bool take_name() {
    const std::string_view before = rest_;
    rest_.remove_prefix(1);
    if ((take("akari") || take("lightup")) && !rest_.starts_with('=')) return true;
    rest_ = before;
    return false;
  }

  bool take(std::string_view prefix) {
    const bool there = rest_.starts_with(prefix);
    if (there) rest_.remove_prefix(prefix.size());
    return there;
  }

  Index number() {
    i32 value = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
    if (error != std::errc() || value < 1) reject("expected the side of a board");
    rest_.remove_prefix(end - rest_.begin());
    return value;
  }

  Puzzle open_puzzle(Index rows, Index columns) const {
    context_.require_memory(100.0 * rows * columns, "the puzzle");
    return {rows, columns, kOpen};
  }

  Reject reject_;
  Context& context_;
  std::string_view rest_;
};

// Open cells in runs, whose letters start at `one`.
std::string encoded(const Puzzle& puzzle, char one, char plain_wall) {
  std::string code;
  bool in_run = false;
  for (const std::int8_t cell : puzzle.values()) {
    if (cell == kOpen && in_run && code.back() < 'z')
      ++code.back();
    else
      code += cell == kOpen ? one : cell == kPlainWall ? plain_wall : static_cast<char>('0' + cell);
    in_run = cell == kOpen;
  }
  return code;
}

}  // namespace

bool is_code(std::string_view text) {
  const std::string code = percent_decoded(trimmed(text));
  return is_link(code) || is_permalink(code) || is_game_id(code);
}

Attempt read_code(const TextReader& text, const Line& line, Context& context) {
  const std::string decoded = percent_decoded(line.text);
  const std::string_view code = trimmed(decoded);
  const auto reject = [&](const char* where, std::string_view cause) {
    text.reject({decoded, line.number}, where, cause);
  };
  if (const std::string_view file = file_in_link(code); !file.empty())
    return read_pzprv3(text, {{{decoded, line.number}, file}});
  CodeReader reader(code, reject, context);
  if (is_permalink(code)) return {reader.permalink()};
  return {is_link(code) ? reader.link() : reader.tatham()};
}

Puzzle read_tatham(const TextReader& text, std::string_view parameters,
                   std::string_view description, Context& context) {
  const auto reject = [&](const char* where, std::string_view cause) {
    text.reject_at(where, cause);
  };
  return CodeReader(parameters, reject, context).described(description);
}

std::string to_tatham(const Puzzle& puzzle) {
  return fmt::format("{}x{}:{}", puzzle.columns(), puzzle.rows(), encoded(puzzle, 'a', 'B'));
}

// A link that ended in a dot would lose it in running text.
std::string to_url(const Puzzle& puzzle) {
  const std::string code = encoded(puzzle, 'g', '.');
  return fmt::format("https://puzz.link/p?akari/{}/{}/{}{}", puzzle.columns(), puzzle.rows(), code,
                     code.ends_with('.') ? "/" : "");
}

}  // namespace gridtally::akari
