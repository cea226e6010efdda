#include "formats/contest.hpp"

#include "formats/contest/limits.hpp"
#include "formats/grid/heading.hpp"
#include "formats/grid_rules.hpp"
#include "formats/number_grid.hpp"
#include "text/typed.hpp"

#include <array>

namespace gridtally::contest {
namespace {

// Two integers, on one line or two, after an optional title.
std::array<i64, 2> read_pair(TextReader& text, const Limit& first, const Limit& second) {
  std::array<i64, 2> values{};
  Tokens cells;
  const Line top = first_lines(text)[0];
  split(top.text, separator_of(top.text), cells);
  // "3 six" is the pair, with a fault in it.
  const bool titled = has_word(top.text) && (cells.size() > 2 || !parse_decimal(cells[0]));
  while (text.lines_read() < top.number - (titled ? 0 : 1)) text.next();
  for (std::size_t found = 0; found < 2;) {
    const auto line = text.next();
    if (!line) text.reject_end(fmt::format("expected {}", (found == 0 ? first : second).name));
    split(line->text, separator_of(line->text), cells);
    drop_empty_tail(cells);
    for (const std::string_view cell : cells) {
      if (found == 2) text.reject(*line, cell.data(), "expected the end of the line");
      const Limit& limit = found == 0 ? first : second;
      try {
        values[found++] = parse_integer(cell, limit.name, limit.lowest, limit.highest);
      } catch (const BadInput& fault) {
        text.reject(*line, cell.data(), fault.what());
      }
    }
  }
  return values;
}

class StrictReader {
 public:
  explicit StrictReader(const Input& input) : bytes_(*input.stream.rdbuf()), name_(input.name) {}

  void expect(std::string_view choices, std::string_view what) {
    const int next = bytes_.sgetc();
    if (next == EOF || choices.find(static_cast<char>(next)) == std::string_view::npos) {
      const std::string found = next == EOF    ? "the end"
                                : next == '\n' ? "the end of the line"
                                               : in_quotes(std::string(1, static_cast<char>(next)));
      reject(column_, fmt::format("expected {}, not {}", what, found));
    }
    line_ += next == '\n' ? 1 : 0;
    column_ = next == '\n' ? 1 : column_ + 1;
    bytes_.sbumpc();
  }

  // An integer without a sign or leading zeros, and the space or newline after it.
  i64 integer(const Limit& limit, char after) {
    const Index start = column_;
    i64 value = 0;
    do {
      value = 10 * value + bytes_.sgetc() - '0';
      expect(column_ == start ? "123456789" : "0123456789", limit.name);
    } while (std::isdigit(bytes_.sgetc()) != 0 && value <= limit.highest);
    if (value < limit.lowest || value > limit.highest)
      reject(start,
             fmt::format("{} must be from {} to {}", limit.name, limit.lowest, limit.highest));
    expect({&after, 1}, after == ' ' ? "one space" : "a newline");
    return value;
  }

  void finish() {
    if (bytes_.sgetc() != EOF) reject(column_, "expected the end of the input");
  }

 private:
  [[noreturn]] void reject(Index column, std::string_view cause) const {
    fail<BadInput>("{}: line {}, column {}: {}", name_, line_, column, cause);
  }

  std::streambuf& bytes_;
  std::string name_;
  Index line_ = 1, column_ = 1;
};

}  // namespace

SprayerTest read_sprayers(TextReader& text, Context& context) {
  const auto [base, sources] =
      read_pair(text, {kBase.name, -INT64_MAX, INT64_MAX}, {kSprayers.name, 0, INT64_MAX});
  return {read_numbers(text, field_rules(false), context), {.base = base, .sources = sources}};
}

Board read_dominoes(TextReader& text) {
  const Limit side{kDominoSide.name, 1, INT64_MAX};
  const auto [rows, columns] = read_pair(text, side, side);
  while (const auto line = text.next())
    if (!is_blank_row(line->text)) text.reject(*line, "expected nothing after 'N M'");
  return Board::rectangle(rows, columns);
}

void validate_lamps(const Input& input) {
  StrictReader reader(input);
  const Index rows = reader.integer(kLampSide, ' '), columns = reader.integer(kLampSide, '\n');
  for (Index r = 0; r < rows; ++r) {
    for (Index c = 0; c < columns; ++c) reader.expect(".#", "'.' or '#'");
    reader.expect("\n", "a newline");
  }
  reader.finish();
}

void validate_sprayers(const Input& input) {
  StrictReader reader(input);
  const spray::Options options{.base = reader.integer(kBase, '\n'),
                               .sources = reader.integer(kSprayers, '\n')};
  Numbers field(kFieldSide, kFieldSide);
  for (Index i = 0; i < field.size(); ++i)
    field[i] = reader.integer(kYield, (i + 1) % kFieldSide == 0 ? '\n' : ' ');
  reader.finish();
  try {
    spray::solve(field, options);
  } catch (const NoSolution& reason) {
    fail<BadInput>("{}: {}", input.name, reason.what());
  }
}

void validate_dominoes(const Input& input) {
  StrictReader reader(input);
  reader.integer(kDominoSide, ' ');
  reader.integer(kDominoSide, '\n');
  reader.finish();
}

}  // namespace gridtally::contest
