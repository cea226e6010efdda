// A rectangle that a short search cannot tile is cut across its longer side, and each half is tiled
// in the same way. Sizes are remembered, so the time is that of a few hundred short searches at
// most, and then linear in the area.
#include "family/tile/find/blocks.hpp"

#include "base/tuning.hpp"
#include "family/tile/features.hpp"
#include "family/tile/solvers.hpp"

namespace gridtally::tile {
namespace {

constexpr Index kMostSizes = 600;
constexpr i64 kNodesPerSize = 3000;  // a block that is hard is sooner cut than searched

class Patchwork {
 public:
  Patchwork(Problem problem, Context& context) : block_(std::move(problem)), context_(context) {}

  bool solve(Index rows, Index columns) {
    if (const auto known = plans_.find({rows, columns}); known != plans_.end())
      return known->second.solved;
    if (std::ssize(plans_) > kMostSizes || block_.area_fault(rows * columns)) return false;
    Plan& plan = plans_[{rows, columns}];
    const Index side = std::max(rows, columns);
    if (side <= tuning().search.patch_side) {
      block_.board = Board::rectangle(rows, columns);
      TilingSearch block(lower(block_, {}, context_), context_);
      if (const auto seed = block_.seed)
        block.search.restart(cover::Search::Ordering::kSnug, Random(*seed, plans_.size()));
      if (const auto* found = block.search.next(kNodesPerSize))
        plan = {.solved = true, .pieces = block.lowered.tiling(*found)};
    }
    // Multiples of many piece sizes first, near the middle.
    for (const Index unit : {60, 12, 20, 6, 10, 4, 5, 3, 2, 7}) {
      const Index cut = std::max(side / 2 / unit, Index{1}) * unit;
      if (plan.solved || cut + 1 >= side) continue;
      if (rows >= columns ? solve(cut, columns) && solve(rows - cut, columns)
                          : solve(rows, cut) && solve(rows, columns - cut))
        plan = {.solved = true, .cut = cut};
    }
    return plan.solved;
  }

  void lay(Cell corner, Index rows, Index columns, std::vector<Placement>& laid) const {
    const Plan& plan = plans_.at({rows, columns});
    for (const Placement& piece : plan.pieces)
      laid.push_back({static_cast<i32>(piece.row + corner.row),
                      static_cast<i32>(piece.column + corner.column), piece.shape});
    if (plan.cut == 0) return;
    const Cell step = rows >= columns ? Cell{plan.cut, 0} : Cell{0, plan.cut};
    lay(corner, step.row == 0 ? rows : step.row, step.column == 0 ? columns : step.column, laid);
    lay({corner.row + step.row, corner.column + step.column}, rows - step.row,
        columns - step.column, laid);
  }

 private:
  struct Plan {
    bool solved = false;
    Index cut = 0;  // across the longer side, or 0
    std::vector<Placement> pieces;
  };

  Problem block_;
  Context& context_;
  std::map<Cell, Plan> plans_;
};

}  // namespace

std::optional<std::vector<Placement>> patchwork_of_box(const Problem& problem, Context& context) {
  const Board& board = problem.board;
  if (!problem.is_on_squares() || problem.limited() || problem.has_gaps() ||
      area(board) < tuning().search.patchwork_cells)
    return {};
  constexpr Cost kEachCell{.seconds = 1e-7, .bytes = 20};
  context.require("search", {kEachCell.seconds * area(board), kEachCell.bytes * area(board)});
  Problem flat = problem;
  flat.wrap = Wrap::kNone;
  flat.rules = {};
  flat.laid = nullptr;
  flat.weighted = false;
  flat.weights = {};
  Patchwork patchwork(flat, context);
  if (!patchwork.solve(board.rows(), board.columns())) return {};
  std::vector<Placement> laid;
  patchwork.lay({}, board.rows(), board.columns(), laid);
  return laid;
}

std::optional<std::vector<Placement>> find_by_blocks(const Problem& problem, Context& context) {
  if (!problem.board.is_rectangle() || !has_only(problem, any_board_and({kSupply, kPieceWeights})))
    return {};
  return patchwork_of_box(problem, context);
}

}  // namespace gridtally::tile
