#include "family/tile/design/clue_search.hpp"

#include "family/tile/tilings.hpp"

#include <numeric>

namespace gridtally::tile {
namespace {

constexpr Index kMostListedPieces = 1 << 24;

[[noreturn]] void refuse_many_tilings() {
  throw OverLimit(
      "the fewest clues are sought among all the tilings, which are limited to 2^24 pieces in all; "
      "generate gives challenges on larger boards");
}

}  // namespace

ClueSearch::ClueSearch(const Board& board, const Options& options, Context& context)
    : pace_(context) {
  Run run = context.run();
  run.verify = false;
  // Without a supply, the tilings may be countless, and a count shows that soonest.
  const Problem problem(board, options);
  const Index largest = std::ranges::max(problem.kinds, {}, &Kind::size).size();
  if (!problem.limited() &&
      count(board, options, run).value * count_open(board) > kMostListedPieces * largest)
    refuse_many_tilings();
  const Stream<Layout> tilings = list(board, options, run);
  any_ = tilings();
  if (!any_) any_ = find(board, options, run);  // which says why there is none
  for (std::optional<Layout> next = any_; next; next = tilings()) add(*next);
  any_->placements.clear();
  times_.resize(by_cells_.size());
}

// A clue goes by its cells, so placements on the same cells have one number.
void ClueSearch::add(const Layout& tiling) {
  for (const Placement& piece : tiling.placements) {
    const auto [known, is_new] = numbers_.try_emplace(piece);
    if (is_new) {
      Form cells = tiling.cells(piece);
      std::ranges::sort(cells);
      known->second = by_cells_.emplace(std::move(cells), by_cells_.size()).first->second;
    }
    pieces_.targets.push_back(known->second);
    placements_.push_back(piece);
  }
  pieces_.end_vertex();
  most_pieces_ = std::max(most_pieces_, std::ssize(tiling.placements));
  if (std::ssize(placements_) > kMostListedPieces) refuse_many_tilings();
}

std::vector<Challenge> ClueSearch::sets_of(Index size, Index wanted) {
  size_ = size;
  wanted_ = wanted;
  std::vector<u32> all(pieces_.size());
  std::iota(all.begin(), all.end(), 0);
  if (all.size() == 1) keep(0);
  if (all.size() > 1 && size > 0) grow(all, 0);
  return std::exchange(found_, {});
}

// By the pieces from this number on. These are the tilings that have the chosen ones.
void ClueSearch::grow(std::span<const u32> tilings, u32 first) {
  constexpr i64 kMostWork = 1'000'000'000;
  pace_.spend(std::ssize(tilings) * most_pieces_);
  if ((work_ += std::ssize(tilings) * most_pieces_) > kMostWork)
    fail<OverLimit>(
        "no fewer than {} clues will do, and the search for the fewest is at its limit; generate "
        "gives challenges on larger boards",
        size_);
  const auto for_each_piece = [&](const auto& visit) {
    for (const u32 tiling : tilings)
      for (const u32 piece : pieces_[tiling])
        if (piece >= first) visit(tiling, piece);
  };
  for_each_piece([&](u32 /*tiling*/, u32 piece) { ++times_[piece]; });
  const bool is_last = std::ssize(chosen_) + 1 == size_;
  std::map<u32, std::vector<u32>> having;
  for_each_piece([&](u32 tiling, u32 piece) {
    // One that all of them have tells nothing.
    if (times_[piece] == 1 || (!is_last && times_[piece] < tilings.size()))
      having[piece].push_back(tiling);
  });
  for_each_piece([&](u32 /*tiling*/, u32 piece) { times_[piece] = 0; });
  for (const auto& [piece, fewer] : having) {
    if (std::ssize(found_) == wanted_) return;
    chosen_.push_back(piece);
    fewer.size() == 1 ? keep(fewer[0]) : grow(fewer, piece + 1);
    chosen_.pop_back();
  }
}

void ClueSearch::keep(u32 tiling) {
  if (!any_) return;
  Challenge& card = found_.emplace_back(Challenge{*any_, *any_});
  for (u32 entry = pieces_.starts[tiling]; entry < pieces_.starts[tiling + 1]; ++entry) {
    card.solution.placements.push_back(placements_[entry]);
    if (std::ranges::count(chosen_, pieces_.targets[entry]) != 0)
      card.laid.placements.push_back(placements_[entry]);
  }
}

}  // namespace gridtally::tile
