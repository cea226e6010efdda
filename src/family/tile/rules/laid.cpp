#include "family/tile/rules/laid.hpp"

namespace gridtally::tile {
namespace {

std::vector<Form> all_ascending(std::vector<Form> pieces) {
  for (Form& cells : pieces) std::ranges::sort(cells);
  std::ranges::sort(pieces);
  return pieces;
}

bool has_any_colours(const Options& options) {
  return !options.colours.of_cells.empty() ||
         std::ranges::any_of(options.drawn, [](const Piece& own) { return !own.colours.empty(); });
}

}  // namespace

bool Laid::is_needed(const Options& options) {
  return !options.given.empty() || !options.banned.empty() || has_any_colours(options) ||
         (!options.may_stay_bare.empty() && !options.gaps);
}

Laid::Laid(const Options& options, const Board& board)
    : given_(all_ascending(options.given)),
      banned_(all_ascending(options.banned)),
      colours_(options.colours),
      has_colours_(has_any_colours(options)) {
  const std::set<Cell> bare(options.may_stay_bare.begin(), options.may_stay_bare.end());
  for (const Cell cell : bare)
    if (!board.open(cell.row, cell.column))
      fail<BadInput>("{} is a wall or off the board, so it cannot stay bare",
                     describe(cell, board));
  if (!options.gaps) may_stay_bare_.assign(bare.begin(), bare.end());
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

bool Laid::allows_gap(Cell cell) const {
  return given_on(cell) == nullptr &&
         (may_stay_bare_.empty() || std::ranges::binary_search(may_stay_bare_, cell));
}

int Laid::colour_of(Cell cell) const {
  const auto found = colours_.of_cells.find(cell);
  return found == colours_.of_cells.end() ? 0 : found->second;
}

bool Laid::fits(std::span<const int> colours, const Form& cells) const {
  for (std::size_t i = 0; i < colours.size(); ++i)
    if (const int under = colour_of(cells[i]);
        colours[i] != 0 && under != 0 && !colours_.fits.contains({colours[i], under}))
      return false;
  return true;
}

}  // namespace gridtally::tile
