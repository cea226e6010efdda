#include "formats/akari.hpp"

#include "formats/grid/grid.hpp"
#include "formats/grid_rules.hpp"
#include "text/typed.hpp"

namespace gridtally::akari {
namespace {

constexpr std::string_view kPuzzleMarks = ".#01234*";

void set_cell(Attempt& attempt, Index place, char mark, char wall, char lamp) {
  attempt.puzzle[place] = static_cast<std::int8_t>(mark == wall                 ? kPlainWall
                                                   : mark >= '0' && mark <= '4' ? mark - '0'
                                                                                : kOpen);
  if (mark == lamp)
    attempt.lamps.push_back({place / attempt.puzzle.columns(), place % attempt.puzzle.columns()});
}

std::vector<Stretch> whole_lines(TextReader& text) {
  text.peek_all();  // so that the lines stay valid
  std::vector<Stretch> lines;
  while (const auto line = text.next()) lines.emplace_back(*line, line->text);
  return lines;
}

// pzprjs writes `v:NAME` above a puzzle whose rules are changed.
void refuse_variant(const TextReader& text, const std::vector<Line>& lines) {
  for (const Line& line : lines)
    for (const std::string_view part : parts_of(line.text, '/')) {
      if (trimmed(part).starts_with("pzprv3")) return;
      if (trimmed(part).starts_with("v:"))
        text.reject(line, trimmed(part).data(), "the puzzle is a variant with other rules");
    }
}

// In a drawing, digits are clues, and all else that is not named is wall. A named `*` is a lamp.
Attempt read_grid(TextReader& text, const Input& input, Context& context) {
  const GridRules rules = puzzle_rules(input);
  const GridText grid(text, rules, context);
  require_squares(grid, text);
  const auto mark_of = [&](Index row, std::string_view cell) {
    if (!rules.is_drawing()) return cell[0];
    if (rules.is_named(cell)) return cell == "*" ? '*' : '.';
    if (cell.find_first_of("0123456789") == cell.npos) return '#';
    if (!rules.is_mark(cell))
      grid.reject(row, cell,
                  "is no clue from 0 to 4; draw a clue as its digit, and a plain wall as a letter");
    return cell[0];
  };
  Attempt attempt = attempt_of(grid.converted<char>(context, mark_of));
  if (grid.is_matrix() && std::ranges::count(attempt.puzzle.values(), kOpen) == 0)
    text.reject_at(
        nullptr,
        "the puzzle has no open cell, since digits are clues; name the characters of open cells");
  return attempt;
}

}  // namespace

// Here '#' is a lamp, '-' a plain wall, and a slash ends a line too.
Attempt read_pzprv3(const TextReader& text, const std::vector<Stretch>& file) {
  std::size_t bytes = 0;
  std::vector<Stretch> records;
  for (const auto& [line, stretch] : file) {
    bytes += stretch.size();
    for (const std::string_view part : parts_of(stretch, '/'))
      if (!is_blank_row(part) && (!records.empty() || trimmed(part).starts_with("pzprv3")))
        records.emplace_back(line, trimmed(part));
  }
  const auto record = [&](std::size_t i) {
    if (i >= records.size()) text.reject_end("the pzprv3 file ends early");
    return records[i].second;
  };
  const auto reject = [&](std::size_t i, const char* where, std::string_view cause) {
    text.reject(records[i].first, where, cause);
  };
  if (record(1) != "lightup" && record(1) != "akari")
    reject(1, record(1).data(), "the file is not an Akari puzzle");
  const auto side = [&](std::size_t i) {
    const mpq_class value = parse_decimal(record(i)).value_or(0);
    if (value < 1 || value > bytes || value.get_den() != 1)
      reject(i, record(i).data(), "expected a side of a board that the file could hold");
    return value.get_num().get_si();
  };
  const Index rows = side(2), columns = side(3);
  if (static_cast<double>(rows) * columns > bytes)
    reject(2, record(2).data(), "the file holds fewer cells than its size says");
  Attempt attempt{{rows, columns}};
  Tokens cells;
  for (Index r = 0; r < rows; ++r) {
    split(record(4 + r), ' ', cells);
    if (std::ssize(cells) != columns)
      reject(4 + r, cells[0].data(),
             fmt::format("the row has {} cell{}, and the width is {}", cells.size(),
                         cells.size() == 1 ? "" : "s", columns));
    for (Index c = 0; c < columns; ++c) {
      if (cells[c].size() != 1 || cells[c].find_first_not_of(".+#-01234") == 0)
        reject(4 + r, cells[c].data(), in_quotes(cells[c]) + " is not one of . + # - and 0 to 4");
      set_cell(attempt, r * columns + c, cells[c][0], '-', '#');
    }
  }
  return attempt;
}

Attempt read(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  if (starts_with_matrix(text, puzzle_rules(input))) return read_grid(text, input, context);
  const std::vector<Line> top = first_lines(text);
  refuse_variant(text, top);
  // Each may follow a title.
  for (std::size_t i = 0; i < std::min<std::size_t>(top.size(), 2); ++i) {
    if (trimmed(top[i].text).starts_with("pzprv3")) return read_pzprv3(text, whole_lines(text));
    if (is_saved_game(top[i].text)) {
      text.skip_through(top[i].number - 1);
      return read_saved_game(text, context);
    }
    if (!is_code(top[i].text)) continue;
    // `1x#` may be a row of a drawing, and a link may be the title of a grid.
    const bool above_rows = top.size() > i + 1 && !is_code(top[i + 1].text);
    if (!input.cells.empty() && (above_rows || (i > 0 && !has_word(top[i].text)))) break;
    if (above_rows && top[i].text.find(".html#") != std::string_view::npos) break;
    if (top.size() > i + 1) text.reject(top[i + 1], "expected one puzzle, and nothing after it");
    if (i > 0 && !has_word(top[0].text))
      text.reject(top[1], "expected one puzzle, and nothing before it");
    return read_code(text, top[i], context);
  }
  return read_grid(text, input, context);
}

Attempt attempt_of(const Grid<char>& marks) {
  Attempt attempt{{marks.rows(), marks.columns()}};
  for (Index i = 0; i < marks.size(); ++i) {
    if (kPuzzleMarks.find(marks[i]) == std::string_view::npos)
      fail<BadInput>("{}: {} is not one of . # * and 0 to 4",
                     describe({i / marks.columns(), i % marks.columns()}),
                     in_quotes({&marks[i], 1}));
    set_cell(attempt, i, marks[i], '#', '*');
  }
  return attempt;
}

std::vector<std::string> rows_of(const Attempt& attempt) {
  std::vector<std::string> rows(attempt.puzzle.rows());
  for (Index r = 0; r < attempt.puzzle.rows(); ++r)
    for (const std::int8_t cell : attempt.puzzle.row(r)) rows[r] += "#.01234"[cell - kPlainWall];
  for (const Cell lamp : attempt.lamps) rows[lamp.row][lamp.column] = '*';
  return rows;
}

}  // namespace gridtally::akari

gridtally::GridRules gridtally::puzzle_rules(const Input& input) {
  GridRules rules = rules_of_marks(akari::kPuzzleMarks,
                                   "; for another drawing, name the characters of open cells");
  if (!input.cells.empty())
    rules = {.marks = "01234", .named = input.cells, .needs_named_cell = true};
  rules.keys = {"board", "puzzle", "grid", "matrix"};
  rules.has_labels = input.labels;
  return rules;
}
