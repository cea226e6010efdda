// The pieces in a small window round a bare cell are lifted, and a short search lays the cells
// again. A result as good as the old one is kept too, so bare cells wander until enough of them
// meet to hold a piece. The search leaves a cell bare only when nothing else works there, so they
// drift towards the last corner, and meet far sooner than they would at random.
#include "family/tile/tileable/repack.hpp"

namespace gridtally::tile {
namespace {

// Pieces laid in the search of one window. Many short searches do better than a few long ones.
constexpr Index kLaysPerWindow = 200;
// A window reaches at most so far from its bare cell.
constexpr Index kWindowReach = 3;

class Repacker {
 public:
  Repacker(Packing& packing, const Problem& problem, Index goal, Random& random)
      : packing_(packing),
        shapes_(static_cast<u32>(problem.shapes.size())),
        largest_piece_(std::ranges::max(problem.kinds, {}, &Kind::size).size()),
        is_limited_(problem.limited()),
        goal_(goal),
        random_(random),
        is_listed_(packing.size()) {
    for (Index place = 0; place < packing.size(); ++place) list_if_bare(place);
  }

  void step() {
    cells_.clear();
    best_.clear();
    best_score_ = packing_.score();
    // Where the supplies or the goal bind, a piece may have to go from elsewhere.
    const bool is_bound = is_limited_ || goal_ - best_score_.covered < largest_piece_;
    lift_round(draw_bare_cell());
    if (is_bound && random_.below(2) == 0) lift_round(random_.between(0, packing_.size() - 1));
    std::ranges::sort(cells_);
    cells_.erase(std::unique(cells_.begin(), cells_.end()), cells_.end());
    takes_equal_ = true;
    lays_left_ = kLaysPerWindow;
    search(0);
    for (const Packing::Laid piece : best_) packing_.lay(piece);
    for (const Index place : cells_) list_if_bare(place);
  }

 private:
  void list_if_bare(Index place) {
    if (!packing_.is_bare(place) || is_listed_[place]) return;
    is_listed_[place] = true;
    bare_.push_back(place);
  }

  // Cells that have been covered since they were listed are dropped here.
  Index draw_bare_cell() {
    while (true) {
      std::swap(bare_[random_.below(bare_.size())], bare_.back());
      if (packing_.is_bare(bare_.back())) return bare_.back();
      is_listed_[bare_.back()] = false;
      bare_.pop_back();
    }
  }

  // The lifted pieces are the best so far, and go back unless the search finds others.
  void lift_round(Index centre) {
    const auto span_round = [&](Index middle, Index length) {
      const Index first = std::max<Index>(middle - random_.between(0, kWindowReach), 0);
      return std::pair(first, std::min(middle + random_.between(1, kWindowReach + 1), length));
    };
    const auto [top, bottom] = span_round(centre / packing_.columns(), packing_.rows());
    const auto [left, right] = span_round(centre % packing_.columns(), packing_.columns());
    for (Index r = top; r < bottom; ++r)
      for (Index c = left; c < right; ++c) {
        const Index place = r * packing_.columns() + c;
        cells_.push_back(place);
        if (!packing_.is_covered(place)) continue;
        const Packing::Laid piece = packing_.piece_on(place);
        packing_.lift(piece);
        best_.push_back(piece);
        for (const Index offset : packing_.offsets(piece.shape))
          cells_.push_back(piece.place + offset);
      }
  }

  bool is_wanted(Packing::Score score) const {
    return score > best_score_ || (takes_equal_ && score == best_score_);
  }

  // Decides the window's cells from this one on, and leaves the packing as it was.
  void search(std::size_t from) {
    if (is_wanted(packing_.score())) {
      best_score_ = packing_.score();
      best_ = laid_;
      takes_equal_ = false;
    }
    Index room = std::count_if(cells_.begin() + from, cells_.end(),
                               [&](Index place) { return packing_.is_bare(place); });
    for (std::size_t i = from; i < cells_.size() && lays_left_ > 0; ++i) {
      if (!packing_.is_bare(cells_[i])) continue;
      const Packing::Score now = packing_.score();
      if (!is_wanted({now.required + std::min(room, packing_.missing()),
                      std::min(now.covered + room, goal_)}))
        return;
      try_each_shape(i);
      --room;
    }
  }

  void try_each_shape(std::size_t i) {
    const auto first = static_cast<u32>(random_.below(shapes_));
    for (u32 tried = 0; tried < shapes_ && lays_left_ > 0; ++tried) {
      const Packing::Laid piece{cells_[i], (first + tried) % shapes_};
      if (!packing_.can_lay(piece, goal_)) continue;
      --lays_left_;
      packing_.lay(piece);
      laid_.push_back(piece);
      search(i + 1);
      laid_.pop_back();
      packing_.lift(piece);
    }
  }

  Packing& packing_;
  u32 shapes_;
  Index largest_piece_;
  bool is_limited_;
  Index goal_;
  Random& random_;
  std::vector<Index> bare_;  // every bare cell, and some that were
  std::vector<bool> is_listed_;

  // Of the window in hand.
  std::vector<Index> cells_;
  std::vector<Packing::Laid> laid_, best_;
  Packing::Score best_score_;
  bool takes_equal_ = true;
  Index lays_left_ = 0;
};

}  // namespace

void repack(Packing& packing, const Problem& problem, Index goal, Index work, Random& random,
            Context& context) {
  constexpr Index kWorkPerWindow = 50;  // so that one in which nothing is tried counts too
  if (packing.score().covered == goal) return;
  Repacker repacker(packing, problem, goal, random);
  for (Index end = packing.work() + work; packing.work() < end && packing.score().covered < goal;
       end -= kWorkPerWindow) {
    context.check();
    repacker.step();
  }
}

}  // namespace gridtally::tile
