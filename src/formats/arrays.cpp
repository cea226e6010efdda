#include <gridtally/array.hpp>

#include "formats/number_grid.hpp"
#include "formats/read_board.hpp"
#include "lattice/cells.hpp"

namespace gridtally::array {

Sheet read_sheet(const Input& input, const Run& run) {
  const MarkedBoard read = read_marked_board(input, BoardMarks::kDigits, run);
  Sheet sheet{read.board};
  for (const auto& [mark, cells] : read.marked)
    for (const Cell cell : mark == '|' ? std::vector<Cell>() : cells)
      sheet.fixed[cell] = mark - '0';
  if (sheet.fixed.size() > 1 && count_open(sheet.board) == sheet.fixed.size())
    Context(run).warn(
        "a digit gives a cell its value, so every cell has one already; if the digits draw the "
        "board, name the characters of open cells");
  return sheet;
}

// The best array is printed under its score, and should read back.
Numbers read_array(const Input& input, const Board& board, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  GridRules rules = field_rules(false);
  rules.keys = {"array", "grid", "matrix"};
  rules.size = SizeLine{board.rows(), board.columns()};
  rules.lone_number = GridRules::LoneNumber::kAnything;
  return read_numbers(text, rules, context);
}

}  // namespace gridtally::array
