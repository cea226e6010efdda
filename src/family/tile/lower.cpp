#include "family/tile/lower.hpp"

#include "family/tile/features.hpp"
#include "family/tile/rules/rule_items.hpp"
#include "lattice/directions.hpp"
#include "model/burnside.hpp"
#include "solve/order/order.hpp"

namespace gridtally::tile {
namespace {

// Ragged pieces with few orientations are hard to place last, so they are tried first, and those
// that must be used before all others.
i32 urgency_of(const Kind& kind) {
  constexpr Index kRequired = 1 << 24, kPerCell = 8;
  if (kind.is_gap) return 0;
  const Form& form = kind.forms[0];
  const auto has = [&](Index r, Index c) {
    return std::ranges::binary_search(form, Cell{r, c}) ? 1 : 0;
  };
  Index notches = 0, blocks = 0;
  for (const Cell cell : form)
    for (const Index r : {cell.row - 1, cell.row})
      for (const Index c : {cell.column - 1, cell.column}) {
        const int around = has(r, c) + has(r + 1, c) + has(r, c + 1) + has(r + 1, c + 1);
        notches += around == 3 ? 1 : 0;
        blocks += around == 4 ? 1 : 0;
      }
  return (kind.least > 0 ? kRequired : 0) + kPerCell * kind.size() + notches - 2 * blocks -
         std::ssize(kind.forms);
}

// These, and their order, are part of the checkpoint format.
std::vector<Direction> directions_for(const Problem& problem) {
  std::vector<Direction> directions{{0}, {1}};
  if (problem.symmetry != 0 || !problem.board.is_rectangle())
    directions.insert(directions.end(), {{2}, {3}, {0, true}, {1, true}});
  for (Direction& direction : directions) direction.is_winding = problem.detour;
  return directions;
}

// Passes the problem on, so that it is asked before any member takes memory.
const Problem& with_room_for(const Problem& problem, Context& context) {
  constexpr double kBytesPerCell = 130, kBytesPerPlacement = 190, kBytesPerCellOfOne = 12;
  constexpr double kWithRules = 3;
  double bytes = kBytesPerCell;
  for (const Shape& shape : problem.shapes)
    bytes += kBytesPerPlacement + kBytesPerCellOfOne * shape.cells.size();
  if (!has_cells_alone(problem)) bytes *= kWithRules;
  context.require_memory(area(problem.board) * bytes, "the list of placements");
  return problem;
}

cover::Cover cells_and_kinds(const Problem& problem, const CellItems& cells) {
  cover::Cover cover{.tallied = problem.tallied};
  cover.items.assign(cells.size(), {.least = 1, .most = 1});
  const Index room = problem.board.rows() * problem.board.columns();
  for (const Kind& kind : problem.kinds)
    cover.supplies.push_back(
        {.range = {kind.least, kind.most.value_or(cover::kMany)}, .ceiling = room / kind.size()});
  return cover;
}

class Lowering {
 public:
  Lowering(const Problem& problem, Context& context)
      : problem_(with_room_for(problem, context)),
        cells_(problem),
        result_{cells_and_kinds(problem, cells_)},
        rules_(problem, cells_, cover()) {
    add_weights();
    add_placements(context);
    rules_.finish();
    // An option that lays nothing weighs 1.
    if (is_weighted()) cover().weight_of.resize(cover().options.size(), cover().weights.size() - 1);
    add_hints();
  }

  cover::Order order_along(Direction direction) const {
    return rules_.completed(gridtally::order_along(cells_.firsts(), direction));
  }
  cover::Order order_along(int course, bool winds) const {
    return rules_.completed(
        gridtally::order_along(cells_.firsts(), *problem_.geometry, course, winds));
  }
  void add_orders(Context& context) {
    if (problem_.is_on_squares())
      for (const Direction direction : directions_for(problem_)) {
        context.check();
        cover().orders.push_back(order_along(direction));
      }
    for (int course = 0; !problem_.is_on_squares() && course < problem_.geometry->courses();
         ++course) {
      context.check();
      cover().orders.push_back(order_along(course, problem_.detour));
    }
  }

  void add_symmetry(int number) {
    const Symmetry image(problem_, number);
    cover::Symmetry& symmetry = cover().symmetries.emplace_back();
    for (const Cell cell : cells_.firsts()) symmetry.items.push_back(cells_.at(image(cell)));
    const std::vector<Placement>& all = result_.placements;
    for (const Placement& piece : all)
      symmetry.options.push_back(std::ranges::lower_bound(all, image(piece)) - all.begin());
    rules_.add_images(image, symmetry);
  }

  Lowered take() { return std::move(result_); }

 private:
  cover::Cover& cover() { return result_.cover; }
  bool is_weighted() const { return !result_.cover.weights.empty(); }

  // Each kind's weight times each weight by place, and last a 1.
  void add_weights() {
    if (!problem_.weighted && !problem_.has_piece_weights()) return;
    for (const Kind& kind : problem_.kinds) {
      const mpz_class own = problem_.whole_weight(kind);
      for (const mpz_class& by_place : problem_.weights.values)
        cover().weights.emplace_back(own * by_place);
    }
    cover().weights.emplace_back(1);
  }

  u32 weight_of(const Placement& piece) const {
    return problem_.kind_of[piece.shape] * problem_.weights.values.size() +
           problem_.weight_place(piece);
  }

  void add_placements(Context& context) {
    std::vector<u32> items;
    std::vector<u32> supplies;
    for (const Placement& piece : all_placements(problem_, context)) {
      if (!problem_.allows(piece)) continue;
      rules_.add_room(piece);
      if (is_weighted() && cover().weights[weight_of(piece)] == 0) continue;
      items.clear();
      for (const Cell offset : problem_.shapes[piece.shape].cells)
        items.push_back(cells_.at(problem_.wrapped(Cell{piece.row, piece.column} + offset)));
      supplies.assign({problem_.kind_of[piece.shape]});
      rules_.add_met(piece, items, supplies);
      std::ranges::sort(items);
      items.erase(std::unique(items.begin(), items.end()), items.end());
      cover().add_option(items, supplies);
      if (is_weighted()) cover().weight_of.push_back(weight_of(piece));
      result_.placements.push_back(piece);
    }
  }

  void add_hints() {
    cover().growth = std::exp(0.5);  // fewer than 2, since most sets of cells cannot be reached
    std::vector<i32> areas(cover().size());
    std::vector<i32> colours(cover().size());
    for (Index r = 0; r < problem_.board.rows(); ++r)
      for (Index c = 0; c < problem_.board.columns(); ++c)
        if (const u32 item = cells_.at({r, c}); item != cover::kNone) {
          ++areas[item];
          colours[item] += problem_.geometry->colour({r, c});
        }
    cover().valuations = {std::move(areas), std::move(colours)};

    Adjacency& neighbours = cover().neighbours;
    for (const Cell cell : cells_.firsts()) {
      for (const Cell step : problem_.geometry->steps(cell))
        if (const u32 other = cells_.at(cell + step);
            other != cover::kNone && other != cells_.at(cell))
          neighbours.targets.push_back(other);
      neighbours.end_vertex();
    }
    while (neighbours.size() < cover().size()) neighbours.end_vertex();

    std::vector<i32> by_kind(problem_.kinds.size());
    std::ranges::transform(problem_.kinds, by_kind.begin(), urgency_of);
    for (const Placement& piece : result_.placements)
      cover().urgency.push_back(by_kind[problem_.kind_of[piece.shape]]);
    cover().urgency.resize(cover().options.size());
  }

  const Problem& problem_;
  CellItems cells_;
  Lowered result_;
  RuleItems rules_;
};

}  // namespace

std::vector<Placement> Lowered::tiling(std::span<const u32> options) const {
  std::vector<Placement> pieces;
  pieces.reserve(options.size());
  for (const u32 option : options)
    if (option < placements.size()) pieces.push_back(placements[option]);
  std::ranges::sort(pieces);
  return pieces;
}

Lowered lower(const Problem& problem, std::span<const int> symmetries, Context& context) {
  Lowering lowering(problem, context);
  lowering.add_orders(context);
  for (const int symmetry : symmetries) lowering.add_symmetry(symmetry);
  return lowering.take();
}

cover::Cover cover_to_count(const Problem& problem, Context& context) {
  if (problem.symmetry == 0) return lower(problem, {}, context).cover;
  const cover::Cover all = lower(problem, {&problem.symmetry, 1}, context).cover;
  return cover::kept_by(all, all.symmetries[0], context);
}

Index cells_in_slice(const Problem& problem, int course) {
  const Board& board = problem.board;
  if (board.is_rectangle()) return course == 0 ? board.columns() : board.rows();
  std::map<Index, Index> cells;  // by slice
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c)
      if (board.open(r, c)) ++cells[problem.geometry->key_along({r, c}, course)[0]];
  return cells.empty() ? 1 : cells.begin()->second;
}

cover::Rule rule_by_slices(const Problem& problem, int course, Context& context) {
  Lowering lowering(problem, context);
  const cover::Order order = lowering.order_along(course, /*winds=*/false);
  // Under a rule, the steps of a slice are not its cells alone, and no shorter board is read off.
  const bool prunes = !problem.detour && has_cells_alone(problem);
  return {lowering.take().cover,
          order,
          {.is_on = prunes, .read_every = cells_in_slice(problem, course)}};
}

}  // namespace gridtally::tile
