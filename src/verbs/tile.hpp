// What the verbs of `tile` share, and what other families need of it.
#pragma once

#include <gridtally/tile.hpp>

#include "verbs/answer.hpp"
#include "verbs/request.hpp"

namespace gridtally::verbs {

// Sets the named pieces of `options`, and adds the drawn ones, from files or arrays.
void add_pieces(const Request& request, tile::Options& options);

// The one that is asked for, or else the usual one there.
tile::Orient orient_on(Lattice lattice, const Request& request);
// All that the request says but the given and banned pieces, which belong to one board.
tile::Options tile_options(const Request& request, Lattice lattice);
// The board, and all the options.
tile::Puzzle tile_puzzle(const Request& request);

Answer tiling_answer(tile::Layout layout, bool in_colour,
                     const std::shared_ptr<const tile::Weights>& weights = {});

Answers tile_clues(const Request& request);
Answers tile_generate(const Request& request);

// The options that say what a tiling of one board is, then `more`, then a choice among `methods`.
std::vector<Option> with_pieces(std::string_view methods, std::initializer_list<Option> more);

}  // namespace gridtally::verbs
