// Grids as programs print them: JSON, and the brackets of Python, NumPy, C and MATLAB.
//
//   array([[1., 0.],      rows of cells,           ["..#",      lines of text, which are then
//          [0., 1.]])     with no title or size     "#.."]      read as plain rows are
#pragma once

#include "formats/grid/rules.hpp"
#include "formats/lines/text.hpp"

#include <deque>

namespace gridtally {

struct Matrix {
  std::string name;             // the `A` of `A = [...]`, or a key of a JSON object
  const char* start = nullptr;  // in the text
  std::vector<Tokens> rows;
  // Each row is one string, which is a line of text.
  bool holds_lines = false;
  std::optional<Line> size;  // the line above it
  std::optional<Lattice> lattice;
  // What the cells point into, where that is not the text.
  std::shared_ptr<std::deque<std::string>> strings = std::make_shared<std::deque<std::string>>();

  // How it was written.
  Index lists = 0;      // that hold cells
  bool nested = false;  // those lists stand within another
  bool has_semicolon = false;
};

// Whether the unread text is such a thing. This looks only at its first lines.
bool starts_with_matrix(TextReader& text, const GridRules& rules);
// None if it is not. Of a JSON object, those under the rules' keys, or all if they have none. True
// is 1, false is 0, null is # and nan is ?.
std::vector<Matrix> matrices_in(TextReader& text, const GridRules& rules, Context& context);

}  // namespace gridtally
