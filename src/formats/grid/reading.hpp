// A reading is one way to take lines as a grid: which lines at the top are titles, whether a size
// follows them, and how a row is cut into cells. These two files have two readings each:
//
//     2 2      the size, above two rows;          X X      four cells with spaces between them;
//     1 0      or the first of three rows         X X      or six, with a wall down the middle
//     0 1
//
// Every reading is put to one test: its rows are alike in their spacing and in the kind of their
// cells, its size line agrees, and no line or column stands out from the rest. If those that pass
// give the same cells, that is the grid. If not, the input is refused, and nothing is guessed. So
// the first file is refused. In the second, the rows look spaced, which no joined row may.
#pragma once

#include "formats/grid/heading.hpp"

#include <variant>

namespace gridtally {

struct Reading {
  std::vector<Line> titles = {};
  std::optional<SizeLine> size = {};
  Line size_text = {};
  std::span<const Line> rows = {};
  Index columns = 0;

  // Without one, each character is a cell.
  char separator = kNoSeparator;
  // For a drawing without a separator: a space follows each cell, and a space may be a cell too.
  bool is_spaced_out = false;
  // What stands before every row, and is no part of it.
  std::string indent = {};
};

struct ReadFault {
  const char* where = nullptr;  // in the lines
  std::string cause = {};
  // How far the reading got. If none passes, the fault of the one that got furthest is reported.
  Index progress = 0;
  // The lines are a grid in more ways than one.
  bool is_ambiguous = false;
};

struct Scope {
  // False if these are only the first lines. The caller then holds later rows to the reading.
  bool is_whole = true;
  enum class Size { kOptional, kRequired, kNone } size = Size::kOptional;
  // From a `sep=;` line that is not among these.
  char separator = kNoSeparator;
};

// `lines` has the blank ones too, and must outlive the reading. Unless the grid is a drawing, rows
// past the first few may be left to `cut_checked`.
std::variant<Reading, ReadFault> reading_of(std::span<const Line> lines, const GridRules& rules,
                                            Scope scope = {});

// Whether the line has no cell. A space that is named is one.
bool is_blank(std::string_view line, const GridRules& rules);
// The cells of a row. In a drawing, a space is an empty cell, and those at the end are kept.
void cut(std::string_view line, const Reading& reading, const GridRules& rules, Tokens& cells);
// The same for a grid that is no drawing, with the test of one row.
std::optional<ReadFault> cut_checked(const Line& line, const Reading& reading,
                                     const GridRules& rules, Tokens& cells);

// What is said of faults that a stream meets late.
std::string width_fault(Index cells, Index columns);
std::string board_size_fault(Index rows, Index columns, SizeLine board);
std::string size_fault(std::string_view size_text, Index rows, Index columns);
// Advice that names an option is a clause of its own, which a front without that option leaves out.
inline constexpr std::string_view kOrSkip = "; or give the number of lines to skip";
inline constexpr const char* kBlankLineInside =
    "a blank line inside the grid; remove it, or give one grid at a time";

}  // namespace gridtally
