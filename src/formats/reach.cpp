#include <gridtally/reach.hpp>

#include "formats/grid/grid.hpp"

namespace gridtally {

Reach read_reach(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  GridRules rules = rules_of_marks(".#*", "; a reach is drawn as '#' and '.' around one '*'");
  rules.keys = {"reach", "grid", "matrix"};
  const GridText grid(text, rules, context);
  const Grid<char> marks =
      grid.converted<char>(context, [](Index /*row*/, std::string_view cell) { return cell[0]; });
  // Among dots, spaces can only part the cells. Without any, they may be cells that are not
  // reached.
  const bool has_spaces = grid.separator() == ' ' && grid.columns() > 1;
  if (has_spaces && std::ranges::count(marks.values(), '.') == 0)
    text.reject_at(nullptr,
                   "spaces could be cells or not; write '.' for a cell that is not reached");
  if (const Index centres = std::ranges::count(marks.values(), '*'); centres != 1)
    fail<BadInput>("{}: a reach is drawn around one '*', and this has {}", text.name(), centres);
  std::string drawing;
  for (Index r = 0; r < marks.rows(); ++r)
    drawing.append(r == 0 ? "" : "/").append(marks.row(r).data(), marks.columns());
  return {drawing};
}

}  // namespace gridtally
