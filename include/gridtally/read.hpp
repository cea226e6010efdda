// Reading what people save. docs/input.md has the formats. Faults are BadInput, with the name,
// line and column.
#pragma once

#include <gridtally/board.hpp>

#include <istream>
#include <string>

namespace gridtally {

struct Input {
  std::istream& stream;
  /// For messages.
  std::string name = "input";
  /// For boards: the characters that are open cells, if they are not `.` among `#`. Also the open
  /// cells of Akari, and the lit cells of Lights Out.
  std::string cells = {};
  /// For pictures: a cell is a block of so many pixels on a side. 0 is what the file says, or 1.
  Index cell_size = 0;
  /// For pictures: dark is open.
  bool invert = false;
  /// For boards. The layers of cubes have `|` between them.
  Lattice lattice = Lattice::kSquare;
  /// So many lines at the top are not part of the input.
  Index skip = 0;
  /// The first row and the first column are labels. The corner may be empty.
  bool labels = false;
};

/// Text, PNG, PBM, PGM or PPM.
Board read_board(const Input& input, const Run& run = {});
/// Integers, `#` and `?`.
Numbers read_field(const Input& input, const Run& run = {});
/// Integers, `+`, `-`, `.` and `#`.
Numbers read_plan(const Input& input, const Run& run = {});

}  // namespace gridtally
