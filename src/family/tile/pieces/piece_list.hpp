// A list of pieces as people type it, such as `pentominoes, -X5, monomino:0..1, @mine.txt:2`.
#pragma once

#include <gridtally/tile.hpp>

namespace gridtally::tile {

struct ListedPiece {
  std::string_view text;  // the whole item
  std::string name;       // of a piece or a set, or a drawing; or of a file, with its `@`
  std::optional<std::string> supply;
  bool is_taken_out = false;  // it has a minus, which is no part of its name

  bool is_file() const { return name.starts_with('@'); }
};

// Whether a character can stand for the cells of a drawing. Gaps, separators and the characters
// that underline a title cannot.
bool is_piece_mark(std::string_view character);

// The cells of a drawing in one mark and dots, with `/` between rows, such as `##/#.` or `XX/X`.
// A `|` starts the next layer of its row. None if the text is no such drawing.
std::vector<Cell> cells_drawn_in(std::string_view text);

// The items refer to the list.
std::vector<ListedPiece> parse_piece_list(std::string_view list);

// `N` or `A..B`.
void parse_supply(std::string_view text, Piece& piece);

}  // namespace gridtally::tile
