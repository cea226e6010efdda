// Challenges in pages of A4: the cards, the board and the pieces at their true size, and the
// solutions.
#pragma once

#include <gridtally/tile.hpp>

#include "render/picture.hpp"

namespace gridtally::render {

struct Printing {
  tile::Options options;
  // The true size of a cell, in millimetres. By default the board fills a page, up to 20.
  std::optional<double> cell;
};

// Before the challenges are made. Throws BadInput if there are none, and OverLimit.
void require_tile_booklet_fits(const Board& board, Index challenges);
// Whether the board fits one at its true size.
bool has_page_for_board(const std::vector<tile::Challenge>& cards, const Printing& printing);

// Throws BadInput if a piece does not fit a page.
Picture draw_booklet(const std::vector<tile::Challenge>& cards, const Printing& printing);

}  // namespace gridtally::render
