// Tilings and their probabilities, for people.
#pragma once

#include <gridtally/tile.hpp>

#include "render/picture.hpp"

namespace gridtally::render {

// A domino is <> or ^ over v. Other pieces are letters that differ from their neighbours', so that
// tile::read_laid can tell them apart. A bare cell is a dot.
void write_tiling(std::ostream& out, const tile::Layout& tiling, bool in_colour);

// Where the weights of dominoes differ, the heaviest are darker.
Picture draw_tiling(const tile::Layout& tiling, const tile::Weights* weights = nullptr);
Picture draw_proof(const Board& board, const tile::NoTiling& proof);

struct TitledPicture {
  std::string title;
  Picture picture;
};

// For each piece, the chance that it covers each cell. Dominoes have none of these.
std::vector<TitledPicture> maps_of_pieces(const tile::Probabilities& probabilities);
// Those maps as one sheet, or the dominoes' one map.
Picture draw_probabilities(const tile::Probabilities& probabilities);

// For each shape. A piece keeps its colour in any set, unless another of the set has the same.
std::vector<Colour> colours_by_name(const std::vector<tile::Shape>& shapes);

}  // namespace gridtally::render
