// The one reader of grids. A family gives its rules, and gets the text of each cell.
//
// The text is a matrix as a program prints it (matrix.hpp), or plain rows (reading.hpp).
#pragma once

#include "formats/grid/matrix.hpp"
#include "formats/grid/reading.hpp"

namespace gridtally {

class GridText {
 public:
  // Takes all that is left of the text, which must outlive this and be read no further. Throws
  // BadInput unless that is a grid in just one way.
  GridText(TextReader& text, GridRules rules, Context& context, Scope scope = {});
  // Some lines of the text.
  GridText(const TextReader& text, std::vector<Line> lines, GridRules rules, Context& context,
           Scope scope);
  GridText(const TextReader& text, Matrix matrix, GridRules rules, Context& context);
  GridText(const GridText&) = delete;

  Index rows() const {
    return table_.rows.empty() ? std::ssize(reading_.rows) : std::ssize(table_.rows);
  }
  Index columns() const { return reading_.columns; }
  // Just `columns` cells. Throws BadInput if the row does not have those. Any thread may call it.
  void cut_row(Index row, Tokens& cells) const;
  // The row as it stands, with `separator` between its cells. Empty if that is not how it is.
  std::string_view plain_row(Index row) const;
  char separator() const { return reading_.separator; }
  bool is_matrix() const { return !table_.rows.empty(); }
  bool has_size_line() const { return reading_.size.has_value(); }
  // What our own JSON says.
  std::optional<Lattice> lattice() const { return lattice_; }

  // Throws BadInput at a cell of this row, with its text before the cause.
  [[noreturn]] void reject(Index row, std::string_view cell, std::string_view cause) const;

  // Each cell as convert(row, text) gives it.
  template <class T, class Convert>
  Grid<T> converted(Context& context, Convert convert) const {
    require_room(sizeof(T), context);
    Grid<T> grid(rows(), columns());
    Tokens cells;
    for (Index r = 0; r < rows(); ++r) {
      context.check();
      cut_row(r, cells);
      for (Index c = 0; c < columns(); ++c) grid(r, c) = convert(r, cells[c]);
    }
    return grid;
  }
  // A short row is the better complaint, so that is looked for first.
  void require_room(double bytes_per_cell, Context& context) const;

 private:
  void read_lines(Context& context, Scope scope);
  void take_matrix(Matrix matrix, Context& context);

  const TextReader& text_;
  GridRules rules_;
  std::vector<Line> lines_;
  Reading reading_;
  Matrix table_;  // if the cells come from a matrix
  std::optional<Lattice> lattice_;
};

// The lines of each grid, in a text that has blank lines between several. A title goes with the
// grid below it.
std::vector<std::vector<Line>> blocks_of(std::span<const Line> lines, const GridRules& rules);

// For a grid that is no board. Throws BadInput if its JSON names another lattice.
void require_squares(const GridText& grid, const TextReader& text);

}  // namespace gridtally
