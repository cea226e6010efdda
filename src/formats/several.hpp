// A file of several boards, cut into the text of each. What a board holds is left to its reader.
#pragma once

#include "formats/grid/rules.hpp"
#include "formats/lines/text.hpp"

namespace gridtally {

struct SeveralRules {
  GridRules grid;
  // Whether a shape can stand for a board.
  bool takes_shapes = true;
  // False for the start of a file, which may have fewer boards than it says, and a last one that is
  // cut short. Only the boards up to the first fault are then given.
  bool is_whole_file = true;
};

struct OneOfSeveral {
  std::string text;  // a shape, or what a file of this board alone would hold
  bool is_shape = false;
  Index line = 0;          // where it starts in the whole file
  Index lines_before = 0;  // to be added to the number of a line of `text`
};

// There is at least one. An image is one board. Throws BadInput if the file's own number of boards
// is wrong, or if it can be cut in two ways.
std::vector<OneOfSeveral> split_several(const Input& input, const SeveralRules& rules,
                                        const Run& run = {});

}  // namespace gridtally
