// Pieces are laid on the shape, and what stays bare is wall, so the board comes with a tiling.
// The goal is the area nearest to that asked for which the supplies can add up to. There are three
// ways to start, each followed by `repack`, and a later one is tried only if those before fall
// short:
//
//   scatter   random pieces and random walls, in reading order
//   pattern   always the first shape that fits, which settles into a dense repeating pattern; then
//             pieces are lifted at random
//   search    for supplies that ask for more than those could place: `find`, with monominoes for
//   walls
//
// The first two take time linear in the cells. Boards are not all equally likely.
#include "family/tile/tileable/tileable.hpp"

#include "family/tile/tileable/repack.hpp"

#include <numeric>

namespace gridtally::tile {
namespace {

constexpr Index kThrowsPerPiece = 50;
// Orders of the shapes are compared on a board of at most this side.
constexpr Index kTrialSide = 36;
constexpr Index kOrdersTried = 60;
// The work of one repacking. A small board gets far more for each cell, up to a fixed amount.
constexpr Index kRepackingPerCell = 30;
constexpr Index kRepackingPerSmallCell = 300'000;
constexpr Index kMostSmallRepacking = 30'000'000;
constexpr Index kCellsBetweenChecks = 1024;
// For estimates.
constexpr double kSecondsPerPackedCell = 5e-7;
constexpr double kBytesPerPackedCell = 50;

// By kind: whether it lies somewhere on the board.
std::vector<bool> kinds_that_fit(const Problem& problem) {
  const Packing empty(problem, problem.board.rows(), problem.board.columns());
  std::vector<bool> fits(problem.kinds.size());
  for (u32 shape = 0; shape < problem.shapes.size(); ++shape)
    for (Index place = 0; place < empty.size() && !fits[problem.kind_of[shape]]; ++place)
      fits[problem.kind_of[shape]] = empty.can_lay({place, shape}, INT64_MAX);
  return fits;
}

std::string name_of_room(const Board& board) {
  return board.is_rectangle() ? fmt::format("{}x{}", board.rows(), board.columns()) : "this shape";
}

// Bit n is set if some choice of the pieces that fit the box covers n cells, up to its area.
mpz_class possible_areas(const Problem& problem, Index size) {
  Index required = 0;
  std::map<Index, Index> spare;  // by the area of a piece: the copies that may be added
  const std::vector<bool> fits = kinds_that_fit(problem);
  for (const Kind& kind : problem.kinds) {
    const Index room = fits[&kind - problem.kinds.data()] ? (size - required) / kind.size() : 0;
    if (kind.least > room)
      fail<NoSolution>("the supply of '{}' does not fit in {}; a larger board would help",
                       kind.names[0], name_of_room(problem.board));
    required += kind.least * kind.size();
    spare[kind.size()] += std::min(kind.most.value_or(room), room) - kind.least;
  }
  mpz_class areas = mpz_class(1) << required;
  const mpz_class within = (mpz_class(1) << (size + 1)) - 1;
  for (const auto& [area, copies] : spare) {
    // Batches of 1, 2, 4 and so on add up to every number of copies.
    Index left = std::min(copies, size / area);
    for (Index batch = 1; left > 0; batch = std::min(2 * batch, left)) {
      areas = (areas | areas << (batch * area)) & within;
      left -= batch;
    }
  }
  return areas;
}

// Of two as near, the smaller is the easier to reach.
Index nearest_area(const Problem& problem, Index size, Index wanted) {
  const mpz_class areas = possible_areas(problem, size);
  for (Index distance = 0; distance <= size; ++distance)
    for (const Index area : {wanted - distance, wanted + distance})
      if (area > 0 && mpz_tstbit(areas.get_mpz_t(), area) != 0) return area;
  fail<NoSolution>("no piece fits in {}; a larger board would help", name_of_room(problem.board));
}

class BoardMaker {
 public:
  BoardMaker(const Problem& problem, Index goal, u64 seed, Context& context)
      : problem_(problem), goal_(goal), random_(seed), context_(context) {
    order_.resize(problem.shapes.size());
    std::iota(order_.begin(), order_.end(), 0);
  }

  Packing best(const Options& options) {
    Packing packing = repacked(scattered());
    if (packing.score().covered == goal_) return packing;
    if (Packing other = repacked(patterned()); other.score() > packing.score())
      packing = std::move(other);
    if (packing.missing() == 0 && packing.score().covered > 0) return packing;
    return repacked(searched(options));
  }

 private:
  Packing empty() const { return {problem_, problem_.board.rows(), problem_.board.columns()}; }

  Packing repacked(Packing packing) {
    const Index work = kRepackingPerCell * packing.size() +
                       std::min(kRepackingPerSmallCell * packing.size(), kMostSmallRepacking);
    repack(packing, problem_, goal_, work, random_, context_);
    return packing;
  }

  // The first shape that fits, going round the order from a place in it.
  bool lay_first(Packing& packing, Index place, std::size_t from, Index most_area) const {
    for (std::size_t i = 0; i < order_.size(); ++i) {
      const Packing::Laid piece{place, order_[(from + i) % order_.size()]};
      if (!packing.can_lay(piece, most_area)) continue;
      packing.lay(piece);
      return true;
    }
    return false;
  }

  // Or else they would all lie in the first rows.
  void throw_required(Packing& packing) {
    for (u32 first_shape = 0, shapes = 0; first_shape < order_.size(); first_shape += shapes) {
      shapes = std::ranges::count(problem_.kind_of, problem_.kind_of[first_shape]);
      for (Index misses = 0; packing.is_required(first_shape) && misses < kThrowsPerPiece;) {
        const Packing::Laid piece{random_.between(0, packing.size() - 1),
                                  static_cast<u32>(first_shape + random_.below(shapes))};
        misses = packing.can_lay(piece, goal_) ? 0 : misses + 1;
        if (misses == 0) packing.lay(piece);
      }
    }
  }

  // Some cells become walls because nothing fits there. The rest of the walls are drawn, with the
  // chance that spreads them evenly if such cells keep coming as often as they have.
  Packing scattered() {
    Packing packing = empty();
    throw_required(packing);
    const Index all_walls = packing.room() - goal_;
    Index walls = 0;
    Index forced_walls = 0;
    double mean_piece = problem_.kinds[0].size();
    for (Index place = 0, pieces = 0; place < packing.size(); ++place) {
      if (place % kCellsBetweenChecks == 0) context_.check();
      if (!packing.is_bare(place)) continue;
      const Index covered = packing.score().covered;
      const double forced_to_come =
          1.0 * forced_walls / (place + 1) * (packing.room() - covered - walls);
      const double walls_to_draw = std::max(all_walls - walls - forced_to_come, 0.0);
      const double choices = walls_to_draw + (goal_ - covered) / mean_piece;
      if (std::ldexp(random_.next(), -64) * choices < walls_to_draw) {
        ++walls;
      } else if (lay_first(packing, place, random_.below(order_.size()), goal_)) {
        mean_piece += (packing.score().covered - covered - mean_piece) / ++pieces;
      } else {
        ++walls;
        ++forced_walls;
      }
    }
    return packing;
  }

  Packing filled_in_order(Packing packing) const {
    for (Index place = 0; place < packing.size(); ++place) {
      if (place % kCellsBetweenChecks == 0) context_.check();
      if (packing.is_bare(place)) lay_first(packing, place, 0, INT64_MAX);
    }
    return packing;
  }

  Packing patterned() {
    const Index side = problem_.is_on_squares() ? kTrialSide : INT64_MAX;
    const Packing trial(problem_, std::min(problem_.board.rows(), side),
                        std::min(problem_.board.columns(), side));
    std::vector<u32> best_order = order_;
    Packing::Score best_score;
    for (Index tried = 0; tried < kOrdersTried; ++tried) {
      random_.shuffle(order_);
      const Packing::Score score = filled_in_order(trial).score();
      if (score <= best_score) continue;
      best_score = score;
      best_order = order_;
    }
    order_ = best_order;
    return thinned(filled_in_order(empty()));
  }

  // Lifts pieces that are not required, until the rest leave room within the goal for those
  // missing.
  Packing thinned(Packing packing) {
    std::vector<Packing::Laid> pieces = packing.pieces();
    random_.shuffle(pieces);
    for (const Packing::Laid piece : pieces) {
      if (packing.score().covered + packing.missing() <= goal_) break;
      packing.lift(piece);
      if (packing.is_required(piece.shape)) packing.lay(piece);
    }
    return packing;
  }

  Packing searched(Options options) {
    Packing packing = empty();
    const Index most_walls = packing.room() - std::max<Index>(packing.missing(), 1);
    options.drawn.push_back({.name = "wall", .cells = {{0, 0}}, .least = 0, .most = most_walls});
    Run run = context_.run();
    run.on_estimate = {};
    run.on_note = {};
    Layout tiling{problem_.board};
    try {
      tiling = find(problem_.board, options, run);
    } catch (const NoSolution&) {
      fail<NoSolution>("the supplies do not fit together in {}; a larger board would help",
                       name_of_room(problem_.board));
    }
    for (const Placement& placement : tiling.placements) {
      const Form& form = tiling.shapes[placement.shape].cells;
      const auto shape = std::ranges::find(problem_.shapes, form, &Shape::cells);
      if (shape == problem_.shapes.end()) continue;
      const Packing::Laid piece{
          placement.row * packing.columns() + placement.column + form[0].column,
          static_cast<u32>(shape - problem_.shapes.begin())};
      if (packing.can_lay(piece, goal_)) packing.lay(piece);
    }
    return packing;
  }

  const Problem& problem_;
  Index goal_;
  Random random_;
  Context& context_;
  std::vector<u32> order_;  // of the shapes
};

Layout layout_of(const Packing& packing, Problem problem) {
  Cells open(packing.rows(), packing.columns());
  for (Index place = 0; place < open.size(); ++place)
    open[place] = packing.is_covered(place) ? 1 : 0;
  std::vector<Placement> placements;
  for (const Packing::Laid piece : packing.pieces()) {
    const Cell first = cell_at(open, piece.place);
    const Index left = first.column - problem.shapes[piece.shape].cells[0].column;
    placements.push_back({static_cast<i32>(first.row), static_cast<i32>(left), piece.shape});
  }
  problem.board = Board(std::move(open), problem.board.lattice(), problem.board.layers());
  Layout tiling = problem.layout(std::move(placements), "packing");
  check_tiling(tiling, problem);
  return tiling;
}

}  // namespace

Layout random_tileable(const Board& shape, double wall_share, u64 seed, const Options& options,
                       const Run& run) {
  Context context(run);
  const Problem problem(shape, options);
  const double cells = area(problem.board);
  if (cells > INT32_MAX) throw OverLimit("a tileable board is limited to 2^31-1 cells");
  context.admit("packing", {kSecondsPerPackedCell * cells, kBytesPerPackedCell * cells});
  const Index size = count_open(shape).get_si();
  const Index wanted = size - std::llround(wall_share * size);
  const Index goal = nearest_area(problem, size, wanted);
  const Packing packing = BoardMaker(problem, goal, seed, context).best(options);
  const Index covered = packing.score().covered;
  if (covered != wanted)
    context.note(fmt::format("walls are {} of the {} cells ({:.3g}%), not {}: {}", size - covered,
                             size, 100.0 * (size - covered) / size, size - wanted,
                             covered == goal ? "the areas of the pieces allow nothing nearer"
                                             : "no denser packing of the pieces was found"));
  return layout_of(packing, problem);
}

}  // namespace gridtally::tile
