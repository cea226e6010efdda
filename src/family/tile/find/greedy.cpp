#include "family/tile/find/greedy.hpp"

namespace gridtally::tile {
namespace {

// A kind is scarce if all its copies cover less than one cell in so many.
constexpr Index kScarceShare = 16;
// Of the smallest piece, so many required copies wait: it may be all that fits some odd corner.
constexpr Index kReservedCopies = 4;
// With more candidates than this, the best of them is seldom better.
constexpr std::size_t kMostCandidates = 48;
// In edges that touch: the lead of a required kind, and the further lead of the one that lags most.
constexpr i32 kRequiredLead = 64, kLaggingLead = 32;

}  // namespace

Greedy::Greedy(const Floor& floor) {
  const Problem& problem = floor.problem();
  for (u32 shape = 0; shape < problem.shapes.size(); ++shape) {
    const std::span<const Cell> form = floor.offsets(shape);
    Form& rim = rims_.emplace_back();
    for (const Cell offset : form) {
      if (!problem.is_gap({0, 0, shape})) reaches_.push_back({shape, offset});
      for (const Cell step : problem.geometry->steps(offset))
        if (!std::ranges::binary_search(form, offset + step)) rim.push_back(offset + step);
    }
  }
  // So that any run of them is a fair sample.
  Random(0).shuffle(reaches_);

  for (u32 kind = 0; kind < problem.kinds.size(); ++kind)
    is_scarce_.push_back(floor.stock_of(kind) <
                         floor.bare_cells() / kScarceShare / problem.kinds[kind].size());
  if (problem.has_gaps() || std::ranges::count(is_scarce_, false) == 0)
    is_scarce_.assign(is_scarce_.size(), false);
  const u32 smallest =
      std::ranges::min_element(problem.kinds, {}, &Kind::size) - problem.kinds.begin();
  if (is_scarce_[smallest]) reserved_ = smallest;
}

// Those that are to be laid as soon as they fit.
Index Greedy::copies_due(const Floor& floor, u32 kind) const {
  return std::max<Index>(floor.lack_of(kind) - (kind == reserved_ ? kReservedCopies : 0), 0);
}

// Any other piece must leave room for those that are required.
bool Greedy::is_offered(const Floor& floor, u32 kind) const {
  const Index spare_cells = floor.bare_cells() - floor.lacking_area();
  return copies_due(floor, kind) > 0 ||
         (!is_scarce_[kind] && floor.problem().kinds[kind].size() <= spare_cells);
}

// A kind that is hard to lay falls behind the others, and then goes before them.
std::vector<i32> Greedy::urgencies(const Floor& floor) const {
  const std::vector<Kind>& kinds = floor.problem().kinds;
  Index most_due = 1;
  for (u32 kind = 0; kind < kinds.size(); ++kind)
    most_due = std::max(most_due, copies_due(floor, kind));
  std::vector<i32> urgency(kinds.size());
  for (u32 kind = 0; kind < kinds.size(); ++kind)
    if (const Index due = copies_due(floor, kind); due > 0)
      urgency[kind] = kRequiredLead + static_cast<i32>(kLaggingLead * due / most_due);
    else if (is_scarce_[kind] || kinds[kind].is_gap)
      urgency[kind] = -kRequiredLead;
  return urgency;
}

// By how much the piece shortens the edge of what is bare.
i64 Greedy::snugness_of(const Floor& floor, const Placement& piece) const {
  i64 shorter = 0;
  for (const Cell offset : rims_[piece.shape])
    shorter += floor.is_bare(floor.place_of(piece, offset)) ? -1 : 1;
  return shorter;
}

// The piece is not laid yet. It is only a hint, so overlaps across a seam may go unseen.
bool Greedy::strands_a_cell(const Floor& floor, const Placement& piece, i64& work) const {
  const Cell corner{piece.row, piece.column};
  const auto is_under_piece = [&](Cell cell) {
    return std::ranges::binary_search(floor.offsets(piece.shape), cell - corner);
  };
  const auto can_cover = [&](Cell cell) {
    return std::ranges::any_of(reaches_, [&](const Reach& reach) {
      ++work;
      return floor.can_lay(floor.placement_with(reach.shape, reach.offset, cell)) &&
             is_offered(floor, floor.problem().kind_of[reach.shape]) &&
             std::ranges::none_of(floor.offsets(reach.shape), [&](Cell offset) {
               return is_under_piece(cell - reach.offset + offset);
             });
    });
  };
  return std::ranges::any_of(rims_[piece.shape], [&](Cell offset) {
    return floor.is_bare(floor.place_of(piece, offset)) && !can_cover(corner + offset);
  });
}

std::optional<Placement> Greedy::choose(const Floor& floor, u32 place, Random& random, i64& work) {
  constexpr i64 kWorkPerCandidate = 20, kTieBreaks = 1 << 16;
  const Problem& problem = floor.problem();
  const Cell cell = floor.cell_at(place);
  const std::vector<i32> urgency = urgencies(floor);
  candidates_.clear();
  std::size_t next = random.below(std::max<std::size_t>(reaches_.size(), 1));
  for (std::size_t i = 0; i < reaches_.size() && candidates_.size() < kMostCandidates; ++i) {
    const Reach& reach = reaches_[next];
    next = next + 1 == reaches_.size() ? 0 : next + 1;
    ++work;
    const Placement piece = floor.placement_with(reach.shape, reach.offset, cell);
    const u32 kind = problem.kind_of[reach.shape];
    if (!floor.can_lay(piece) || !is_offered(floor, kind)) continue;
    const i64 appeal = urgency[kind] + snugness_of(floor, piece);
    candidates_.emplace_back(appeal * kTieBreaks + random.between(0, kTieBreaks - 1), piece);
  }
  work += kWorkPerCandidate * (1 + std::ssize(candidates_));

  std::ranges::sort(candidates_, std::greater());
  for (const auto& [appeal, piece] : candidates_)
    if (problem.has_gaps() || !strands_a_cell(floor, piece, work)) return piece;
  if (!problem.has_gaps() || !is_offered(floor, problem.kind_of.back())) return {};
  for (u32 shape = problem.shapes.size() - problem.kinds.back().forms.size();
       shape < problem.shapes.size(); ++shape)
    if (const Placement gap = problem.placement_from(cell, shape); floor.can_lay(gap)) return gap;
  return {};
}

bool Greedy::can_spare(const Floor& floor, bool is_in_need) const {
  const Index kept = is_in_need ? 0 : 2 * kReservedCopies;
  for (u32 kind = 0; kind < is_scarce_.size(); ++kind)
    if (is_scarce_[kind] && floor.stock_of(kind) > kept) return true;
  return false;
}

Window::Terms Greedy::terms_for(const Floor& floor, const Window& window, Index extra) const {
  Window::Terms terms{.urgency = urgencies(floor)};
  for (u32 kind = 0; kind < is_scarce_.size(); ++kind) {
    cover::Range copies{.least = 0, .most = floor.stock_of(kind)};
    if (window.is_last())
      copies.least = floor.lack_of(kind);
    else if (is_scarce_[kind])
      copies.most = std::min(
          copies.most, std::max(window.lifted_copies()[kind], copies_due(floor, kind)) + extra);
    terms.copies.push_back(copies);
  }
  return terms;
}

}  // namespace gridtally::tile
