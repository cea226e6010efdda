// The cells are covered one after another. Where no piece will do, a window round the cell is
// tiled afresh, and grows until that succeeds. So no fault is ever left behind: what is bare stays
// in one mass, and takes up the slack of each window.
//
// That is why the cells are taken from the outside in, towards the roomiest spot of each part of
// the board. By rows, the first leg of an arch would be closed off with a cell too many, far from
// any other bare cell. The last window has no slack, but the area and the colours then add up by
// themselves, and it lies where there is most room to grow.
//
// Stiff pieces, such as bars, can be jammed by a front that comes from all sides. So later attempts
// begin from a patchwork of the board's box, or go by rows.
#include "family/tile/find/fill.hpp"

#include "base/pace.hpp"
#include "family/tile/features.hpp"
#include "family/tile/find/blocks.hpp"
#include "family/tile/find/greedy.hpp"
#include "family/tile/rules/faults.hpp"

namespace gridtally::tile {
namespace {

using Filled = cover::Outcome<std::vector<Placement>>;

// Appends, breadth first, the unseen cells that can be reached from those of the queue from `head`.
// On squares a step may also cut across four open cells. The rings are then squares and not
// diamonds, along whose stairs some pieces would grow into a crystal that no window can change.
void spread(const Floor& floor, std::vector<u32>& queue, std::size_t head,
            std::vector<bool>& is_seen) {
  static constexpr std::array kDiagonals{Cell{-1, -1}, Cell{-1, 1}, Cell{1, 1}, Cell{1, -1}};
  const auto is_open = [&](Cell cell) { return !floor.is_wall(floor.place_of(cell)); };
  const auto visit = [&](Cell cell) {
    const u32 place = floor.place_of(cell);
    if (floor.is_wall(place) || is_seen[place]) return;
    is_seen[place] = true;
    queue.push_back(place);
  };
  for (; head < queue.size(); ++head) {
    const Cell cell = floor.cell_at(queue[head]);
    for (const Cell step : floor.problem().geometry->steps(cell)) visit(cell + step);
    if (!floor.problem().is_on_squares()) continue;
    for (const Cell step : kDiagonals)
      if (is_open(cell + Cell{step.row, 0}) && is_open(cell + Cell{0, step.column}))
        visit(cell + step);
  }
}

std::vector<u32> by_rows(const Floor& floor) {
  std::vector<u32> places;
  for (u32 place = 0; place < floor.size(); ++place)
    if (!floor.is_wall(place)) places.push_back(place);
  return places;
}

// The cells, with those furthest from a wall first.
std::vector<u32> by_room(const Floor& floor) {
  std::vector<u32> places = by_rows(floor);
  const auto is_inner = [&](u32 place) {
    const Cell cell = floor.cell_at(place);
    return std::ranges::none_of(floor.problem().geometry->steps(cell), [&](Cell step) {
      return floor.is_wall(floor.place_of(cell + step));
    });
  };
  if (std::ranges::all_of(places, is_inner)) return places;
  std::erase_if(places, is_inner);
  std::vector<bool> is_seen(floor.size());
  for (const u32 place : places) is_seen[place] = true;
  spread(floor, places, 0, is_seen);
  std::ranges::reverse(places);
  return places;
}

// The cells that come after any one of them hang together, in each part of the board.
std::vector<u32> from_outside_in(const Floor& floor) {
  std::vector<u32> places;
  std::vector<bool> is_seen(floor.size());
  for (const u32 root : by_room(floor)) {
    if (is_seen[root]) continue;
    is_seen[root] = true;
    places.push_back(root);
    spread(floor, places, places.size() - 1, is_seen);
  }
  std::ranges::reverse(places);
  return places;
}

// A problem that has a tiling if this one has.
Problem loosened(Problem problem) {
  problem.rules = {};
  // On a narrow wrap a given piece may be of either of two kinds, and a floor picks one.
  if (problem.laid && problem.wrap != Wrap::kNone)
    for (Kind& kind : problem.kinds) kind.most.reset();
  return problem;
}

class Filler {
 public:
  Filler(Floor floor, Context& context)
      : problem_(floor.problem()),
        context_(context),
        floor_(std::move(floor)),
        greedy_(floor_),
        random_(cover::random_for(problem_.seed, 0)),
        order_(from_outside_in(floor_)),
        largest_piece_(std::ranges::max(problem_.kinds, {}, &Kind::size).size()) {}

  // A step may overrun, and is then paid for in the rounds that follow.
  Filled operator()(i64 work) {
    allowed_ += work;
    Pace pace(context_);
    for (i64 before = work_; work_ < allowed_;) {
      pace.spend(1 + work_ - std::exchange(before, work_));
      if (Filled outcome = step(); outcome.is_settled()) return outcome;
    }
    return {};
  }

 private:
  enum Plan : u8 { kFromOutside, kFromPatchwork, kByRows, kPlans };

  // A pass goes through all sizes of window. If none serves, the next pass is more patient. The
  // first ones retreat: they lift far more than a window, and let the fill come that way again. The
  // later ones stay, and spend scarce pieces.
  struct Pass {
    i64 patience;
    Index extra_copies;
    Index windows_lifted;  // after it has failed
  };
  static constexpr std::array<Pass, 10> kPasses{{{1, 0, 1},
                                                 {1, 0, 2},
                                                 {1, 0, 4},
                                                 {2, 0, 2},
                                                 {2, 0, 8},
                                                 {4, 0, 0},
                                                 {2, 1, 0},
                                                 {2, 2, 0},
                                                 {4, 4, 0},
                                                 {8, INT32_MAX, 0}}};

  Filled step() {
    while (next_ < order_.size() && !floor_.is_bare(order_[next_])) ++next_;
    if (next_ == order_.size() && floor_.lacking_area() == 0) return finish();
    // With every cell covered, pieces that are still required go into the last window.
    const u32 place = order_[std::min(next_, order_.size() - 1)];
    if (window_cells_ == 0) {
      if (const auto piece = greedy_.choose(floor_, place, random_, work_);
          piece && floor_.is_bare(place)) {
        floor_.lay(*piece);
        return {};
      }
      if (next_ > stuck_at_) pass_ = 0;
      window_cells_ = smallest_window();
    }
    if (const Filled mended = mend_round(place); mended.found) {
      window_cells_ = 0;
    } else if (!grow_window() && !start_next_pass(place, mended.is_refuted)) {
      if (is_dead_spot(place)) return {.is_refuted = true};
      start_again();
    }
    return {};
  }

  Index smallest_window() const { return tuning().find.smallest_window_pieces * largest_piece_; }
  Index largest_window() const {
    constexpr Index kLeastGrowth = 4;
    return std::max(tuning().find.largest_window_cells, kLeastGrowth * smallest_window());
  }

  // A search lays a piece for every few cells, and looks at the placements of the window each time.
  i64 patience_for(Index cells) const {
    constexpr i64 kLeastWork = 10'000, kWorkPerPairOfCells = 4, kDescents = 2;
    const i64 descent = std::ssize(problem_.shapes) * cells * (cells / largest_piece_);
    const i64 first = kLeastWork + kWorkPerPairOfCells * cells * cells + kDescents * descent;
    return first * kPasses.at(pass_).patience * cover::restart_length(attempt_ / kPlans);
  }

  Filled mend_round(u32 place) {
    Window window(floor_, place, window_cells_);
    const Window::Terms terms = greedy_.terms_for(floor_, window, kPasses.at(pass_).extra_copies);
    return window.mend(terms, patience_for(window_cells_), Random(random_.next()), work_, context_);
  }

  // False after the largest.
  bool grow_window() {
    if (window_cells_ >= std::min(largest_window(), std::ssize(order_))) return false;
    window_cells_ = std::min(window_cells_ + ceil_div(window_cells_, 2), largest_window());
    return true;
  }

  // False after the last, or if the attempt fails so often that another plan is likelier.
  bool start_next_pass(u32 place, bool is_hopeless) {
    constexpr Index kCellsPerFailure = 100;
    const Index most_failures = 2 * std::ssize(kPasses) + std::ssize(order_) / kCellsPerFailure;
    // A retreat would only lift the scarce pieces that other nooks have needed. But they may be
    // needed more elsewhere, so every other attempt is slow to spend them.
    if (attempt_ % 2 == 0 && greedy_.can_spare(floor_, is_hopeless))
      while (kPasses.at(pass_).windows_lifted > 0) ++pass_;
    const Index lifted = kPasses.at(pass_).windows_lifted * largest_window();
    if (pass_ + 1 == kPasses.size() || ++failures_ > most_failures) return false;
    ++pass_;
    stuck_at_ = lifted == 0 ? next_ : std::max(stuck_at_, next_);
    window_cells_ = smallest_window();
    if (lifted > 0) retreat(place, lifted);
    return true;
  }

  void retreat(u32 place, Index cells) {
    constexpr i64 kWorkPerCell = 20;
    const Window lifted(floor_, place, cells);
    work_ += kWorkPerCell * cells + static_cast<i64>(next_ / 2);
    next_ = 0;
    window_cells_ = 0;
  }

  // Whether the cells round this one cannot be covered even on an empty floor, with pieces that
  // stick out as they like. Any tiling would cover them in such a way.
  bool is_dead_spot(u32 place) {
    const Problem loose = loosened(problem_);
    Floor empty(loose);
    Window::Terms terms{.urgency = std::vector<i32>(loose.kinds.size())};
    for (u32 kind = 0; kind < loose.kinds.size(); ++kind)
      terms.copies.push_back({.least = 0, .most = empty.stock_of(kind)});
    for (Index cells = smallest_window(); cells <= largest_window(); cells *= 2) {
      Window window(empty, place, cells);
      const Filled outcome = window.mend(terms, patience_for(cells), random_, work_, context_);
      if (!outcome.found) return outcome.is_refuted;
      for (const Placement& piece : *outcome.found) empty.lift(piece);
    }
    return false;
  }

  // No window knows of the rules fault-free and maximal, though a fill seldom breaks them.
  Filled finish() {
    std::vector<Placement> tiling = floor_.pieces();
    if (has_cells_alone(problem_) || faults_of(problem_.layout(tiling, ""), problem_).empty())
      return {.found = std::move(tiling)};
    start_again();
    return {};
  }

  void start_again() {
    constexpr i64 kWorkPerCell = 50, kWorkPerAttempt = 1000;
    const u64 plan = ++attempt_ % kPlans;
    floor_ = Floor(problem_);
    order_ = plan == kByRows ? by_rows(floor_) : from_outside_in(floor_);
    if (plan == kFromPatchwork) lay_patchwork();
    next_ = 0;
    window_cells_ = 0;
    pass_ = 0;
    stuck_at_ = 0;
    failures_ = 0;
    work_ += kWorkPerAttempt + kWorkPerCell * floor_.size();
  }

  void lay_patchwork() {
    if (!patchwork_)
      patchwork_ = patchwork_of_box(problem_, context_).value_or(std::vector<Placement>());
    for (const Placement& piece : *patchwork_)
      if (floor_.can_lay(piece)) floor_.lay(piece);
  }

  const Problem& problem_;
  Context& context_;
  Floor floor_;
  Greedy greedy_;
  Random random_;
  std::vector<u32> order_;
  Index largest_piece_;
  std::optional<std::vector<Placement>> patchwork_;
  i64 work_ = 0;
  i64 allowed_ = 0;

  u64 attempt_ = 0;
  std::size_t next_ = 0;    // the cells before this one in the order are covered
  Index window_cells_ = 0;  // of the window to try next, or 0 while the greedy choice serves
  std::size_t pass_ = 0;
  std::size_t stuck_at_ = 0;  // the passes begin afresh once the fill has got past this
  Index failures_ = 0;        // of passes, in this attempt
};

}  // namespace

std::optional<cover::Racer<std::vector<Placement>>> filling(const Problem& problem,
                                                            Context& context) {
  constexpr Cost kEachCell{.seconds = 2e-7, .bytes = 40};
  if (!fits_a_floor(problem.board) || problem.shapes.empty()) return {};
  const double cells = area(problem.board);
  context.require("search", {kEachCell.seconds * cells, kEachCell.bytes * cells});
  Floor floor(problem);
  if (!floor.has_all_given() || floor.bare_cells() == 0) return {};
  return Filler(std::move(floor), context);
}

}  // namespace gridtally::tile
