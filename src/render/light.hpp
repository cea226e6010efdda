// Lamps of any reach, and what each lights.
#pragma once

#include "family/light/manner.hpp"
#include "render/picture.hpp"

namespace gridtally::render {

// Each lamp has a colour, which tints the cells that it lights. A cell that several light has a
// mix.
Picture draw_light(const Board& board, const Cells& cells, std::span<const Cell> lamps,
                   const light::Manner& manner);

}  // namespace gridtally::render
