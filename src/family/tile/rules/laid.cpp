#include "family/tile/rules/laid.hpp"

namespace gridtally::tile {
namespace {

std::vector<Form> all_ascending(std::vector<Form> pieces) {
  for (Form& cells : pieces) std::ranges::sort(cells);
  std::ranges::sort(pieces);
  return pieces;
}

}  // namespace

Laid::Laid(std::vector<Form> given, std::vector<Form> banned, const Board& board)
    : given_(all_ascending(std::move(given))), banned_(all_ascending(std::move(banned))) {
  banned_.erase(std::unique(banned_.begin(), banned_.end()), banned_.end());
  for (std::size_t place = 0; place < given_.size(); ++place)
    for (const Cell cell : given_[place])
      if (!owners_.emplace(cell, place).second)
        fail<BadInput>("two given pieces overlap at {}; take one of them away",
                       describe(cell, board));
}

const Form* Laid::given_on(Cell cell) const {
  const auto owner = owners_.find(cell);
  return owner == owners_.end() ? nullptr : &given_[owner->second];
}

bool Laid::allows(const Form& cells) const {
  if (std::ranges::binary_search(banned_, cells)) return false;
  for (const Cell cell : cells)
    if (const Form* given = given_on(cell)) return *given == cells;
  return true;
}

}  // namespace gridtally::tile
