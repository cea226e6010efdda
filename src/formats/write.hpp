// Answers as text and as JSON.
#pragma once

#include <gridtally/board.hpp>

#include "base/base.hpp"

#include <ostream>
#include <string_view>

namespace gridtally {

// '.', '#', or between layers '|'.
char mark_at(const Board& board, Cell cell);
// As [row,column], or on a board of cubes as [row,column,layer].
void append_cell(std::string& text, Cell cell, const Board& board);
// With a '*' on each of the lamps.
std::vector<std::string> rows_with_lamps(const Board& board, std::span<const Cell> lamps);
// As CSV, with `blank` for NaN.
void write_reals(std::ostream& out, const Grid<double>& grid, std::string_view blank);

void write_board(std::ostream& out, const Board& board);
// One space between cells. With `as_signs`, 1, -1 and 0 are +, - and a dot.
void write_numbers(std::ostream& out, const Numbers& grid, bool as_signs);

// Writes one object on one line as its fields are given, so a large grid is never held as a tree.
class JsonObject {
 public:
  explicit JsonObject(std::ostream& out) : out_(out) {}

  // Starts a field whose value the caller writes.
  std::ostream& key(std::string_view name);
  void text(std::string_view name, std::string_view value);
  void integer(std::string_view name, i64 value);
  void real(std::string_view name, double value);
  void truth(std::string_view name, std::optional<bool> value);
  // Rows of integers, with null for a wall and "?" for an unknown.
  void numbers(std::string_view name, const Numbers& grid);
  // Rows of '.' and '#'.
  void board(std::string_view name, const Board& board);
  void cells(std::string_view name, std::span<const Cell> cells,
             const Board& board = Board::rectangle(1, 1));
  // Rows of numbers, with null for NaN.
  void reals(std::string_view name, const Grid<double>& grid);
  void close();

 private:
  std::ostream& out_;
  bool empty_ = true;
};

std::string json_string(std::string_view text);
// In quotes, if it needs them.
std::string csv_cell(std::string_view text);

// [item,item,...], with write(i) writing each.
template <class Write>
void write_json_array(std::ostream& out, Index count, Write write) {
  out << '[';
  for (Index i = 0; i < count; ++i) {
    if (i > 0) out << ',';
    write(i);
  }
  out << ']';
}

}  // namespace gridtally
