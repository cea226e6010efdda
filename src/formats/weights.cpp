#include <gridtally/tile.hpp>

#include "formats/marks.hpp"
#include "formats/typed.hpp"

namespace gridtally::tile {
namespace {

mpq_class read_weight(const TextReader& text, const Line& line, std::string_view cell) {
  std::string spelled(cell);
  std::ranges::replace(spelled, ',', '.');  // a decimal comma
  const auto weight = parse_fraction(spelled);
  if (!weight || *weight < 0)
    text.reject(line, cell.data(), in_quotes(cell) + " is not a weight like 2, 0.5 or 1/3");
  if (cell.size() > 4 && cell[cell.size() - 4] == ',' && cell[0] != '0')
    text.reject(line, cell.data(),
                in_quotes(cell) + " could have a decimal comma or a thousands mark");
  return *weight;
}

}  // namespace

Weights read_weights(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  const std::vector<Line> top = first_lines(text);
  Tokens cells;
  split(top[0].text, separator_of(top[0].text), cells);
  const bool titled = has_word(top[0].text) && !parse_fraction(cells[0]);
  if (titled) note_title(text, top[0], context);
  const Index first = top[0].number + (titled ? 1 : 0);

  std::vector<std::vector<std::vector<mpq_class>>> grids;
  bool after_blank = true;
  double count = 0;
  while (const auto line = text.next()) {
    const bool blank = line->number < first || is_blank_row(line->text);
    if (std::exchange(after_blank, blank) && !blank) grids.emplace_back();
    if (blank) continue;
    if (grids.size() > 2)
      text.reject(*line, "a third grid; there are two, horizontal and vertical");
    split(line->text, separator_of(line->text), cells);
    drop_empty_tail(cells);
    auto& rows = grids.back();
    if (!rows.empty() && cells.size() != rows[0].size())
      text.reject(*line, fmt::format("the row has {} weights, and the first of its grid has {}",
                                     cells.size(), rows[0].size()));
    context.require_memory(250 * (count += cells.size()), "the weights");
    rows.emplace_back();
    for (const std::string_view cell : cells) rows.back().push_back(read_weight(text, *line, cell));
  }
  if (grids.size() < 2)
    text.reject_end(
        "expected two grids of weights, horizontal then vertical, with a blank line between");
  return {std::move(grids[0]), std::move(grids[1])};
}

}  // namespace gridtally::tile
