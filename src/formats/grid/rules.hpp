// What a family's grid is made of. This is all that a family tells the reader.
#pragma once

#include "text/tokens.hpp"

#include <functional>
#include <optional>
#include <string>

namespace gridtally {

struct SizeLine {
  Index rows = 0;  // INT64_MAX for any number past it
  Index columns = 0;
  enum Form { kPair, kProduct, kLoneNumber } form = kPair;  // `2 3`, `2x3` or `3`
};

struct GridRules {
  // Whether the text is a cell. A drawing has none of this, since any text is a cell there.
  std::function<bool(std::string_view)> is_cell = {};
  // Said of any other text, after the text itself.
  std::string is_no_cell = {};
  // The cells that may stand side by side. In a drawing, those that mean something without a name.
  std::string_view marks = {};
  // The characters that the user named. With any, the grid is a drawing.
  std::string named = {};
  // The keys under which a JSON object may hold the grid.
  Tokens keys = {};
  // If it is known beforehand. Empty cells are then cells as far as it reaches.
  std::optional<SizeLine> size = {};

  // The cell that an empty one could be meant for. Empty cells around the grid are a spreadsheet's
  // padding only if this one is written out somewhere.
  std::string_view blank = {};
  // An empty cell is a cell, so none is padding.
  bool has_empty_cells = false;
  // The cells are numbers: an indent means nothing, and the columns may have names.
  bool is_numbers = false;
  // A drawing must have a named cell.
  bool needs_named_cell = false;
  // A drawing's rows may end early. In a puzzle that would leave its size in doubt.
  bool may_be_ragged = false;
  bool has_labels = false;
  // What one number above the rows is.
  enum class LoneNumber { kSide, kWidth, kAnything } lone_number = LoneNumber::kSide;

  bool is_drawing() const { return !named.empty(); }
  bool is_mark(std::string_view cell) const {
    return cell.size() == 1 && marks.find(cell[0]) != std::string_view::npos;
  }
  // Whether it is one of the named characters, or all of them.
  bool is_named(std::string_view cell) const {
    if (cell.empty() || (cell.size() > 1 && !is_one_character(cell))) return cell == named;
    return named.find(cell) != std::string::npos;
  }
};

// Rules for a grid of these characters alone. `hint` follows the complaint about any other.
GridRules rules_of_marks(std::string_view marks, std::string_view hint);

}  // namespace gridtally
