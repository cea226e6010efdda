#include "family/tile/simplify.hpp"

#include "family/tile/features.hpp"
#include "family/tile/symmetry.hpp"

#include <array>
#include <map>
#include <numeric>

namespace gridtally::tile {
namespace {

// Keeps these kinds, in this order, unless that would leave none.
Problem with_kinds(Problem problem, std::vector<u32> kept) {
  if (kept.empty()) return problem;
  const auto is_only = [&](u32 kind, const Form& form) {
    return problem.kinds[kind].forms == std::vector<Form>{form};
  };
  if (problem.is_on_squares() && kept.size() == 2 && is_only(kept[0], {{0, 0}, {1, 0}}) &&
      is_only(kept[1], {{0, 0}, {0, 1}}))
    std::swap(kept[0], kept[1]);
  std::vector<Kind> kinds;
  const std::optional<u32> tallied = std::exchange(problem.tallied, std::nullopt);
  for (const u32 kind : kept) {
    if (kind == tallied) problem.tallied = kinds.size();
    kinds.push_back(problem.kinds[kind]);
  }
  problem.set_kinds(std::move(kinds));
  return problem;
}

bool fits_the_box(const Problem& problem, const Kind& kind) {
  return problem.wrap != Wrap::kNone || !problem.is_on_squares() ||
         std::ranges::any_of(kind.forms, [&](const Form& form) {
           return form.back().row < problem.board.rows() &&
                  std::ranges::max(form, {}, &Cell::column).column < problem.board.columns();
         });
}

// By the area: whether a tiling could have one of this kind, of which it need have none.
bool leaves_room(Problem& problem, Kind& kind, const mpz_class& open) {
  kind.least = 1;
  const bool fits = !problem.area_fault(open);
  kind.least = 0;
  return fits;
}

// A narrow cylinder has one only while its pieces keep their own weights.
bool suits_a_recurrence(const Problem& problem) {
  constexpr Index kNarrow = 12;
  return problem.wrap == Wrap::kCylinder && problem.board.is_rectangle() && problem.mod &&
         problem.board.columns() <= kNarrow && !problem.laid && !problem.weighted;
}

Problem with_fewest_kinds(Problem problem) {
  problem = without_absent_pieces(std::move(problem));
  if (problem.only_dominoes()) return problem;
  if (problem.has_just_dominoes(true) && !problem.weighted) return problem;
  const bool limited = problem.limited();
  const mpz_class open = limited ? count_open(problem.board) : 0;
  std::vector<u32> kept;
  for (u32 k = 0; k < problem.kinds.size(); ++k) {
    Kind& kind = problem.kinds[k];
    const bool is_idle = kind.least == 0 && (kind.most == 0 || !fits_the_box(problem, kind) ||
                                             (limited && !leaves_room(problem, kind, open)));
    if (!is_idle) kept.push_back(k);
  }
  problem = with_kinds(std::move(problem), std::move(kept));
  if (limited && problem.kinds.size() == 1 && !problem.area_fault(open)) {
    problem.kinds[0].least = 0;
    problem.kinds[0].most.reset();
  }
  if (problem.weighted && !problem.only_dominoes())
    throw BadInput("weights are for dominoes alone, both ways and without a limit");
  return problem;
}

// Repeats each grid of weights, until it has the size that `size_for` gives it.
template <class SizeFor>
void spread_weights(Problem& problem, SizeFor size_for) {
  for (u32 way = 0; way < problem.ways(); ++way) {
    const Cell size = size_for(problem.weights.grid(way));
    Grid<u32> places(size.row, size.column);
    for (i32 r = 0; r < size.row; ++r)
      for (i32 c = 0; c < size.column; ++c) places(r, c) = problem.weights.place({r, c, way});
    problem.weights.grid(way) = std::move(places);
  }
  problem.weighted = true;
}

// The methods for dominoes know weights by place, and not by piece.
void fold_piece_weights(Problem& problem) {
  // On triangles, which piece a domino is depends on the colour of its first cell.
  const bool has_triangles = problem.board.lattice() == Lattice::kTriangle;
  spread_weights(problem, [&](const Grid<u32>& grid) {
    const Index period = has_triangles ? 2 : 1;
    return Cell{std::lcm(grid.rows(), period), std::lcm(grid.columns(), period)};
  });
  WholeWeights& weights = problem.weights;
  std::vector<mpz_class> values;
  for (u32 way = 0; way < problem.ways(); ++way)
    for (i32 r = 0; r < weights.grid(way).rows(); ++r)
      for (i32 c = 0; c < weights.grid(way).columns(); ++c) {
        const u32 shape =
            problem.has_domino({r, c, way}) ? problem.from_domino({r, c, way}).shape : 0;
        u32& place = weights.grid(way)(r, c);
        values.emplace_back(weights.values[place] *
                            problem.whole_weight(problem.kinds[problem.kind_of[shape]]));
        place = values.size() - 1;
      }
  weights.values = std::move(values);
  problem.cell_denominator = 1;
  for (Kind& kind : problem.kinds) kind.weight = 1;
  require_workable(weights);
}

// A banned domino weighs 0, and so does one that overlaps a given one.
void fold_laid(Problem& problem) {
  constexpr double kMostCells = 1 << 28;  // the two grids then take 2 GiB
  if (area(problem.board) > kMostCells)
    throw OverLimit("a board with given or banned pieces is limited to 2^28 cells");
  spread_weights(problem, [&](const Grid<u32>& /*grid*/) {
    return Cell{problem.board.rows(), problem.board.columns()};
  });
  WholeWeights& weights = problem.weights;
  const u32 zero = weights.values.size();
  weights.values.emplace_back(0);
  const auto weigh_dominoes_on = [&](Cell cell) {
    for (u32 way = 0; way < problem.ways(); ++way)
      for (const Cell first : {cell, problem.wrapped(cell - dimer::kDominoSteps.at(way))}) {
        const Placement domino{static_cast<i32>(first.row), static_cast<i32>(first.column), way};
        if (!weights.grid(way).contains(first.row, first.column) || !problem.has_domino(domino))
          continue;
        if (!problem.allows(problem.from_domino(domino)))
          weights.grid(way)(first.row, first.column) = zero;
      }
  };
  for (const auto* pieces : {&problem.laid->given(), &problem.laid->banned()})
    for (const Form& cells : *pieces) std::ranges::for_each(cells, weigh_dominoes_on);
  problem.laid.reset();
}

// The two axes of a solid that are left beside a thin one.
Cell without_axis(const Point& point, int thin) {
  return {point[thin == 0 ? 1 : 0], point[thin == 2 ? 1 : 2]};
}

Board flat_board(const Problem& problem, const Point& box, int thin) {
  const Cell size = without_axis(box, thin);
  if (count_open(problem.board) == size.row * size.column)
    return Board::rectangle(size.row, size.column);
  Cells cells(size.row, size.column);
  for (Index r = 0; r < problem.board.rows(); ++r)
    for (Index c = 0; c < problem.board.columns(); ++c) {
      if (!problem.board.open(r, c)) continue;
      const Cell cell = without_axis(problem.geometry->point_of({r, c}), thin);
      cells(cell.row, cell.column) = 1;
    }
  return Board(std::move(cells));
}

std::vector<Form> flat_forms(const Kind& kind, int thin) {
  std::vector<Form> forms;
  for (const Form& solid : kind.forms) {
    Form form;
    for (const Cell cell : solid)
      if (const Point point = geometry_of(Lattice::kCube).point_of(cell); point[thin] == 0)
        form.push_back(without_axis(point, thin));
    std::ranges::sort(form);
    if (form.size() == solid.size()) forms.push_back(std::move(form));
  }
  std::ranges::sort(forms);
  return forms;
}

}  // namespace

std::optional<Problem> in_a_plane(const Problem& problem) {
  const Board& board = problem.board;
  if (board.lattice() != Lattice::kCube || problem.laid || problem.wrap != Wrap::kNone) return {};
  const Point box{board.rows(), (board.columns() + 1) / board.layers() - 1, board.layers()};
  const int thin = box[2] == 1 ? 2 : box[1] == 1 ? 1 : 0;
  if (box[thin] != 1) return {};
  Problem flat = problem;
  flat.set_board(flat_board(problem, box, thin));
  std::vector<u32> kept;
  for (u32 k = 0; k < flat.kinds.size(); ++k) {
    flat.kinds[k].forms = flat_forms(problem.kinds[k], thin);
    if (!flat.kinds[k].forms.empty())
      kept.push_back(k);
    else if (flat.kinds[k].least > 0 || k == flat.tallied)
      return {};
  }
  if (kept.empty()) return {};
  flat = with_kinds(std::move(flat), std::move(kept));
  if (flat.distinct == Group::kNone) return flat;

  // A turn in space may be a reflection of the plane, or leave it as it is. Pieces that do not lie
  // flat may have ruled out some symmetries, and then the classes would differ.
  flat.distinct = Group::kAll;
  const Point point{1, 2, 3};
  const std::vector<int> in_space = symmetries_of(problem);
  const Index idle = std::ranges::count_if(in_space, [&](int symmetry) {
    return without_axis(problem.geometry->image(point, symmetry), thin) ==
           without_axis(point, thin);
  });
  if (std::ssize(in_space) != idle * std::ssize(symmetries_of(flat))) return {};
  return flat;
}

Problem without_absent_pieces(Problem problem) {
  std::vector<u32> kept;
  for (u32 k = 0; k < problem.kinds.size(); ++k)
    if (problem.kinds[k].most != 0) kept.push_back(k);
  return with_kinds(std::move(problem), std::move(kept));
}

Problem simplified(Problem problem) {
  problem = with_fewest_kinds(std::move(problem));
  if (!problem.only_dominoes() || !has_cells_alone(problem)) return problem;
  if (suits_a_recurrence(problem)) return problem;
  if (problem.has_piece_weights()) fold_piece_weights(problem);
  if (problem.laid) fold_laid(problem);
  return problem;
}

std::vector<u32> shapes_as_asked(const Problem& plain, const Problem& asked) {
  std::map<PaintedForm, u32> places;
  for (u32 shape = 0; shape < asked.shapes.size(); ++shape)
    places.emplace(asked.painted(shape), shape);
  std::vector<u32> shapes;
  shapes.reserve(plain.shapes.size());
  for (u32 shape = 0; shape < plain.shapes.size(); ++shape) {
    // Gaps come last in both, and have a monomino's cells.
    const bool is_gap = plain.is_gap({0, 0, shape});
    shapes.push_back(is_gap ? shape + asked.shapes.size() - plain.shapes.size()
                            : places.at(plain.painted(shape)));
  }
  return shapes;
}

}  // namespace gridtally::tile
