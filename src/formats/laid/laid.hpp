// Pieces in their places, read back from a tiling's JSON or its text. docs/given.md has the forms.
#pragma once

#include <gridtally/tile.hpp>

#include "formats/lines/text.hpp"
#include "lattice/geometry/geometry.hpp"

namespace gridtally::tile {

using CellLists = std::vector<std::vector<Cell>>;

// In a tiling's text, two cells that have the same letter are of one piece if they touch, or if one
// of these steps leads from either to the other. They bridge the gaps within any of the shapes. The
// writer keeps to this, so its text never merges two pieces.
std::vector<Cell> bridging_steps(const std::vector<Shape>& shapes, const Geometry& geometry);

// Past the letters of ASCII, a tiling's text goes on with these, of two bytes in UTF-8.
inline constexpr char16_t kFirstRareLetter = 0x100, kLastRareLetter = 0x2AF;

// As read_laid, which knows only the wrap, and so no pieces with gaps between their cells.
CellLists read_laid_pieces(const Input& input, const Board& board, const Options& options,
                           const Run& run);

// Its two forms.
// `noun` is what a list of cells is.
CellLists read_laid_json(TextReader& text, const Board& board, Context& context,
                         const std::string& noun = "piece");
CellLists read_laid_drawings(TextReader& text, const Board& board, Wrap wrap,
                             const std::vector<Cell>& bridges, Context& context);

}  // namespace gridtally::tile
