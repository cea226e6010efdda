// Two grids of weights. A grid of one column has no separator of its own, so whether its `0,5` is a
// half or two weights is settled for both grids together.
#include <gridtally/tile.hpp>

#include "formats/grid/grid.hpp"
#include "text/typed.hpp"

namespace gridtally::tile {
namespace {

using WeightGrid = std::vector<std::vector<mpq_class>>;

std::optional<mpq_class> weight_in(std::string_view cell) {
  if (cell.size() > 1 && cell[0] == '0' && is_digits(cell)) return {};  // the end of `1 000`
  std::optional<mpq_class> weight = parse_fraction(with_decimal_point(cell));
  return weight && *weight >= 0 ? weight : std::nullopt;
}

GridRules weight_rules() {
  return {.is_cell = [](std::string_view cell) { return weight_in(cell).has_value(); },
          .is_no_cell = "is not a weight like 2, 0.5 or 1/3; use the same separator in every row",
          .keys = {"horizontal", "vertical", "weights"},
          .is_numbers = true};
}

bool could_mark_thousands(std::string_view cell, char mark) {
  return cell.size() > 4 && cell[cell.size() - 4] == mark && cell[0] != '0';
}

// Beside `0,5`, the point of `1.500` could be a thousands mark.
WeightGrid weights_in(const GridText& grid, bool has_decimal_commas, Context& context) {
  constexpr double kBytesPerWeight = 250;
  grid.require_room(kBytesPerWeight, context);
  WeightGrid rows(grid.rows());
  Tokens cells;
  for (Index r = 0; r < grid.rows(); ++r) {
    context.check();
    grid.cut_row(r, cells);
    for (const std::string_view cell : cells) {
      if (could_mark_thousands(cell, ',') ||
          (has_decimal_commas && could_mark_thousands(cell, '.')))
        grid.reject(r, cell, "could have a decimal mark or a thousands mark");
      rows[r].push_back(weight_in(cell).value_or(0));
    }
  }
  return rows;
}

// The separator that leaves commas within numbers, or a comma, or none if there is no comma.
char separator_beside_commas(const TextReader& text, std::span<const Line> lines) {
  std::vector<Line> rows;
  for (const Line& line : lines) {
    if (declares_separator(line)) return line.text.back();
    if (!has_word(line.text) && !is_blank_row(line.text)) rows.push_back(line);
  }
  const auto has = [&](char mark) {
    return std::ranges::any_of(
        rows, [&](const Line& row) { return trimmed(row.text).find(mark) != row.text.npos; });
  };
  if (!has(',')) return kNoSeparator;
  if (has(';') || has('\t')) return has(';') ? ';' : '\t';
  const auto shows_commas = [](const Line& row) {
    const Tokens parts = parts_of(trimmed(row.text), ',');
    return parts.size() > 2 ||
           (parts.size() == 2 && !(is_digits(parts[0]) && is_digits(parts[1]))) ||
           row.text.find('.') != row.text.npos;
  };
  if (std::ranges::any_of(rows, shows_commas)) return ',';
  const Line& doubtful = *std::ranges::find_if(
      rows, [](const Line& row) { return row.text.find(',') != row.text.npos; });
  text.reject(doubtful,
              in_quotes(trimmed(doubtful.text)) +
                  " could be one weight or two; write a decimal point, or a space between weights");
}

}  // namespace

Weights read_weights(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  std::vector<WeightGrid> grids;
  const auto require_its_turn = [&](const char* start, std::string_view name) {
    if (grids.size() == 2)
      text.reject_at(start, "a third grid; there are two, horizontal and vertical");
    const std::string lower = in_lower_case(name);
    const bool is_short_for_it = lower.starts_with('v') && (lower.size() < 3 || lower[1] == '_');
    if (grids.empty() && (is_short_for_it || lower.find("vert") < lower.find("hor")))
      text.reject_at(start, "this is named as the vertical grid; put the horizontal one first");
  };
  std::vector<Matrix> matrices = matrices_in(text, weight_rules(), context);
  for (Matrix& matrix : matrices) {
    require_its_turn(matrix.start, matrix.name);
    grids.push_back(weights_in({text, std::move(matrix), weight_rules(), context}, false, context));
  }
  if (matrices.empty()) {
    const std::vector<Line> lines = text.peek_all_lines();
    const char separator = separator_beside_commas(text, lines);
    for (std::vector<Line>& block : blocks_of(lines, weight_rules())) {
      require_its_turn(block[0].text.data(), block[0].text);
      const GridText grid(text, std::move(block), weight_rules(), context,
                          {.separator = separator});
      grids.push_back(weights_in(grid, separator != kNoSeparator && separator != ',', context));
    }
  }
  if (grids.size() < 2)
    text.reject_at(
        text.peek_all().end(),
        "expected two grids of weights, horizontal then vertical, with a blank line between");
  return {std::move(grids[0]), std::move(grids[1])};
}

}  // namespace gridtally::tile
