#include "formats/grid/grid.hpp"

#include "lattice/geometry/geometry.hpp"

namespace gridtally {

GridText::GridText(TextReader& text, GridRules rules, Context& context, Scope scope)
    : text_(text), rules_(std::move(rules)) {
  std::vector<Matrix> matrices = matrices_in(text, rules_, context);
  if (matrices.size() > 1)
    text.reject_at(matrices[1].start, "one grid too many starts here; remove it");
  if (!matrices.empty()) {
    take_matrix(std::move(matrices[0]), context);
  } else {
    lines_ = text.peek_all_lines();
    read_lines(context, scope);
  }
}

GridText::GridText(const TextReader& text, std::vector<Line> lines, GridRules rules,
                   Context& context, Scope scope)
    : text_(text), rules_(std::move(rules)), lines_(std::move(lines)) {
  read_lines(context, scope);
}

GridText::GridText(const TextReader& text, Matrix matrix, GridRules rules, Context& context)
    : text_(text), rules_(std::move(rules)) {
  take_matrix(std::move(matrix), context);
}

void GridText::read_lines(Context& context, Scope scope) {
  auto outcome = reading_of(lines_, rules_, scope);
  if (const auto* fault = std::get_if<ReadFault>(&outcome))
    text_.reject_at(fault->where, fault->cause);
  reading_ = std::get<Reading>(std::move(outcome));
  for (const Line& title : reading_.titles) warn_of_title(text_, title, context);
}

void GridText::take_matrix(Matrix matrix, Context& context) {
  lattice_ = matrix.lattice;
  table_ = std::move(matrix);
  if (table_.holds_lines) {
    // Every string is a row, so their number and length are the size.
    if (table_.size) lines_.push_back(*table_.size);
    for (const Tokens& row : std::exchange(table_.rows, {}))
      lines_.push_back({row[0], std::ssize(lines_) + 1});
    read_lines(context, {.size = table_.size ? Scope::Size::kRequired : Scope::Size::kNone});
    if (!reading_.titles.empty())
      text_.reject_at(reading_.titles[0].text.data(), "this string is unlike the other rows");
    return;
  }
  if (rules_.has_labels) {
    table_.rows.erase(table_.rows.begin());
    for (Tokens& row : table_.rows) row.erase(row.begin());
    if (table_.rows.empty() || table_.rows[0].empty())
      text_.reject_at(table_.start, "there are only labels");
  }
  reading_.columns = std::ssize(table_.rows[0]);
  if (rules_.size && (rules_.size->rows != rows() || rules_.size->columns != columns()))
    text_.reject_at(table_.start, board_size_fault(rows(), columns(), *rules_.size));
  const auto size = table_.size ? size_line(table_.size->text) : std::nullopt;
  if (size && (size->rows != rows() || size->columns != columns()))
    text_.reject_at(table_.size->text.data(), size_fault(table_.size->text, rows(), columns()));
  const auto has_named = [&](const Tokens& row) {
    return std::ranges::any_of(row, [&](std::string_view cell) { return rules_.is_named(cell); });
  };
  if (rules_.is_drawing() && rules_.needs_named_cell &&
      std::ranges::none_of(table_.rows, has_named))
    text_.reject_at(table_.start,
                    "there is no open cell; are the characters of open cells mistyped?");
}

void GridText::cut_row(Index row, Tokens& cells) const {
  if (is_matrix()) {
    cells = table_.rows[row];
    if (std::ssize(cells) != columns())
      text_.reject_at(cells[0].data(), width_fault(std::ssize(cells), columns()));
    for (const std::string_view cell : cells)
      if (!rules_.is_drawing() && !rules_.is_cell(cell)) reject(row, cell, rules_.is_no_cell);
    return;
  }
  const Line& line = reading_.rows[row];
  if (rules_.is_drawing()) {
    cut(line.text, reading_, rules_, cells);
    return cells.resize(columns());
  }
  if (const auto fault = cut_checked(line, reading_, rules_, cells))
    text_.reject_at(fault->where, fault->cause);
}

std::string_view GridText::plain_row(Index row) const {
  if (is_matrix() || rules_.has_labels || separator() == kNoSeparator) return {};
  return separator() == '\t' ? reading_.rows[row].text : trimmed(reading_.rows[row].text);
}

void GridText::reject(Index row, std::string_view cell, std::string_view cause) const {
  const char* const fallback = is_matrix() ? table_.start : reading_.rows[row].text.data();
  text_.reject_at(text_.holds(cell.data()) ? cell.data() : fallback,
                  fmt::format("{} {}", in_quotes(cell), cause));
}

void GridText::require_room(double bytes_per_cell, Context& context) const {
  Tokens cells;
  for (Index r = 0; r < std::ssize(reading_.rows) && !rules_.is_drawing(); ++r)
    if (std::ssize(reading_.rows[r].text) < columns()) cut_row(r, cells);
  for (Index r = 0; r < std::ssize(table_.rows); ++r)
    if (std::ssize(table_.rows[r]) != columns()) cut_row(r, cells);
  context.require_memory(bytes_per_cell * rows() * columns(), "the grid");
}

std::vector<std::vector<Line>> blocks_of(std::span<const Line> lines, const GridRules& rules) {
  // A spreadsheet's empty rows are rows of a lone grid that is whole only with them.
  const auto has_cells = [](const Line& line) {
    return !declares_separator(line) &&
           (!is_blank_row(line.text) || line.text.find_first_of(",;\t") != line.text.npos);
  };
  const bool keeps_empty_rows =
      rules.size && std::ranges::count_if(lines, has_cells) == rules.size->rows;
  std::vector<std::vector<Line>> blocks(1);
  for (const Line& line : lines) {
    std::vector<Line>& block = blocks.back();
    if (keeps_empty_rows ? has_cells(line) : !is_blank_row(line.text) && !declares_separator(line))
      block.push_back(line);
    else if (block.size() > 1 ||
             (block.size() == 1 && (!has_word(block[0].text) ||
                                    std::holds_alternative<Reading>(reading_of(block, rules)))))
      blocks.emplace_back();
  }
  if (blocks.back().empty()) blocks.pop_back();
  return blocks;
}

void require_squares(const GridText& grid, const TextReader& text) {
  if (grid.lattice().value_or(Lattice::kSquare) != Lattice::kSquare)
    fail<BadInput>("{}: this is a board of {}, and the question is for squares", text.name(),
                   name_of(grid.lattice().value_or(Lattice::kSquare)));
}

}  // namespace gridtally
