#include "formats/contest/format.hpp"

#include <gridtally/spray.hpp>

#include "formats/board_text.hpp"
#include "formats/grid/heading.hpp"
#include "formats/grid_rules.hpp"
#include "formats/number_grid.hpp"
#include "formats/write.hpp"
#include "text/typed.hpp"

#include <array>
#include <sstream>

namespace gridtally::contest {
namespace {

struct Limit {
  std::string_view name;
  i64 lowest = 0;
  i64 highest = INT64_MAX;
};

constexpr Limit kSide{"a side", 1}, kBase{"the base yield", -INT64_MAX},
    kSprayers{"the number of sprayers"}, kCases{"the number of tests", 1};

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

  char expect(std::string_view choices, std::string_view what) {
    const int next = bytes_.sgetc();
    if (next == EOF || choices.find(static_cast<char>(next)) == std::string_view::npos) {
      const std::string found = next == EOF    ? "the end"
                                : next == '\n' ? "the end of the line"
                                               : in_quotes(std::string(1, static_cast<char>(next)));
      reject(column_, fmt::format("expected {}, not {}", what, found));
    }
    line_ += next == '\n' ? 1 : 0;
    column_ = next == '\n' ? 1 : column_ + 1;
    return static_cast<char>(bytes_.sbumpc());
  }

  // An integer without a plus or leading zeros, and the space or newline after it.
  i64 integer(const Limit& limit, char after) {
    const Index start = column_;
    const bool is_negative = limit.lowest < 0 && bytes_.sgetc() == '-';
    if (is_negative) expect("-", "");
    mpz_class value = 0;
    do {
      const int digit = bytes_.sgetc() - '0';
      expect(value == 0 && (is_negative || limit.lowest > 0) ? "123456789" : "0123456789",
             limit.name);
      value = 10 * value + (is_negative ? -digit : digit);
    } while (std::isdigit(bytes_.sgetc()) != 0 && value != 0 && value.fits_slong_p());
    if (value < limit.lowest || value > limit.highest)
      reject(start,
             fmt::format("{} must be from {} to {}", limit.name, limit.lowest, limit.highest));
    expect({&after, 1}, after == ' ' ? "one space" : "a newline");
    return value.get_si();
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

Case read_field_strictly(StrictReader& reader, const Format& format) {
  const Index side = format.field_side(), cross = 2 * side - 1;
  const i64 base = reader.integer({kBase.name, Format::kLowestBase, Format::kHighestBase}, '\n');
  const Index sprayers = reader.integer({kSprayers.name, 1, format.most_sprayers()}, '\n');
  const Limit yield{"a yield", Format::kLowestBase - cross, Format::kHighestBase + cross};
  Numbers field(side, side);
  for (Index i = 0; i < field.size(); ++i)
    field[i] = reader.integer(yield, (i + 1) % side == 0 ? '\n' : ' ');
  return {Board::rectangle(side, side), std::move(field), base, sprayers};
}

// The cells are kept as they come, since the sides may promise more than there is.
Case read_case_strictly(StrictReader& reader, const Format& format) {
  if (format.layout == Layout::kField) return read_field_strictly(reader, format);
  const Limit side{kSide.name, 1, format.longest};
  const Index rows = reader.integer(side, ' '), columns = reader.integer(side, '\n');
  if (format.layout == Layout::kSides) return {Board::rectangle(rows, columns)};
  std::vector<u8> open;
  for (Index r = 0; r < rows; ++r) {
    for (Index c = 0; c < columns; ++c)
      open.push_back(reader.expect(".#", "'.' or '#'") == '.' ? 1 : 0);
    reader.expect("\n", "a newline");
  }
  Cells cells(rows, columns);
  std::ranges::copy(open, cells.values().begin());
  return {Board(std::move(cells))};
}

void require_end(TextReader& text, std::string_view cause) {
  while (const auto line = text.next())
    if (!is_blank_row(line->text)) text.reject(*line, cause);
}

// It is all that is left of the text.
Case read_case(TextReader& text, Layout layout, Context& context) {
  if (layout == Layout::kBoard)
    return {collect(plain_rows(text, rules_of_marks(".#", ""), Scope::Size::kRequired, context),
                    context)};
  if (layout == Layout::kSides) {
    const auto [rows, columns] = read_pair(text, kSide, kSide);
    require_end(text, "expected nothing after the two sides");
    return {Board::rectangle(rows, columns)};
  }
  const auto [base, sprayers] = read_pair(text, kBase, kSprayers);
  Numbers field = read_numbers(text, field_rules(false), context);
  return {Board::rectangle(field.rows(), field.columns()), std::move(field), base, sprayers};
}

// Cuts a file of several cases, by the number of lines that each says it has.
class CaseCutter {
 public:
  explicit CaseCutter(TextReader& text) : text_(text) {}

  Index number_of_cases() {
    take_line();
    return first_number(kCases, 1);
  }

  std::string next(Layout layout) {
    kept_.clear();
    take_line();
    first_line_ = line_.number;
    Index more = layout == Layout::kBoard ? first_number(kSide, 2) : 0;
    if (layout == Layout::kField) {
      if (words_.size() == 1) take_line();
      take_line();
      more = std::ssize(words_) - 1;
    }
    for (; more > 0; --more) take_line();
    return kept_;
  }

  Index first_line() const { return first_line_; }

 private:
  void take_line() {
    std::optional<Line> line = text_.next();
    while (line && is_blank_row(line->text)) line = text_.next();
    if (!line) text_.reject_end("the input ends before its last test does");
    line_ = *line;
    split(line_.text, separator_of(line_.text), words_);
    drop_empty_tail(words_);
    kept_.append(line_.text).append("\n");
  }

  Index first_number(const Limit& limit, std::size_t numbers) {
    if (words_.size() != numbers)
      text_.reject(line_, numbers == 1 ? "expected the number of tests" : "expected the two sides");
    try {
      return parse_integer(words_[0], limit.name, limit.lowest, limit.highest);
    } catch (const BadInput& fault) {
      text_.reject(line_, fault.what());
    }
  }

  TextReader& text_;
  Line line_;
  Tokens words_;
  std::string kept_;
  Index first_line_ = 0;
};

}  // namespace

Case case_of_plan(const Numbers& plan, i64 base) {
  return {Board::rectangle(plan.rows(), plan.columns()), spray::apply(plan, base), base,
          plan.size() - std::ranges::count(plan.values(), 0)};
}

std::string text_of(const Test& test, const Format& format) {
  std::ostringstream text;
  if (format.cases) text << test.size() << '\n';
  for (const Case& each : test) {
    if (format.layout == Layout::kField) {
      write_numbers(text << each.base << '\n' << each.sprayers << '\n', each.field, false);
      continue;
    }
    text << each.board.rows() << ' ' << each.board.columns() << '\n';
    if (format.layout == Layout::kBoard) write_board(text, each.board);
  }
  return std::move(text).str();
}

Test read_test(const Input& input, const Format& format, Context& context) {
  TextReader text(input, context);
  if (!format.cases) return {read_case(text, format.layout, context)};
  CaseCutter cutter(text);
  Test test;
  for (const Index cases = cutter.number_of_cases(); std::ssize(test) < cases;) {
    std::istringstream lines(cutter.next(format.layout));
    TextReader own({lines, fmt::format("{}, in test {} from line {}", input.name, test.size() + 1,
                                       cutter.first_line())},
                   context);
    test.push_back(read_case(own, format.layout, context));
  }
  require_end(text, "expected nothing more, by the number of tests on the first line");
  return test;
}

Test read_test_strictly(const Input& input, const Format& format) {
  StrictReader reader(input);
  const Index cases = format.cases ? reader.integer({kCases.name, 1, *format.cases}, '\n') : 1;
  Test test;
  while (std::ssize(test) < cases) test.push_back(read_case_strictly(reader, format));
  reader.finish();
  return test;
}

}  // namespace gridtally::contest
