#include "verbs/tile_optimum.hpp"

#include "verbs/tile.hpp"

namespace gridtally::verbs {
namespace {

Answers best_layout(tile::Optimum found, const Request& request) {
  Answer layout = tiling_answer(std::move(found.layout), request.in_colour);
  return optimum_answer(std::move(layout), found);
}

}  // namespace

Answers tile_max(const Request& request) {
  const auto [board, options] = tile_puzzle(request);
  return best_layout(tile::max(board, options, request.run), request);
}

Answers tile_min(const Request& request) {
  const auto [board, options] = tile_puzzle(request);
  return best_layout(tile::min(board, options, request.run), request);
}

}  // namespace gridtally::verbs
