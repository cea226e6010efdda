#include "family/tile/problem.hpp"

#include "arith/modular.hpp"
#include "family/tile/pieces/names.hpp"
#include "run/snapshot/archive.hpp"
#include "text/typed.hpp"

namespace gridtally::tile {
namespace {

WholeWeights whole_weights(const Weights& weights) {
  WholeWeights whole{{}};
  std::vector<mpq_class> fractions;
  const auto places = [&](const std::vector<std::vector<mpq_class>>& rows) {
    if (rows.empty() || rows[0].empty()) throw BadInput("a grid of weights is empty");
    Grid<u32> grid(std::ssize(rows), std::ssize(rows[0]));
    for (Index r = 0; r < grid.rows(); ++r) {
      if (std::ssize(rows[r]) != grid.columns())
        throw BadInput("the rows of a grid of weights differ in length");
      for (Index c = 0; c < grid.columns(); ++c) {
        if (rows[r][c] < 0) throw BadInput("a weight is negative");
        grid(r, c) = fractions.size();
        fractions.push_back(rows[r][c]);
        whole.denominator = lcm(whole.denominator, rows[r][c].get_den());
      }
    }
    return grid;
  };
  whole.horizontal = places(weights.horizontal);
  whole.vertical = places(weights.vertical);
  for (const mpq_class& fraction : fractions)
    whole.values.emplace_back(fraction * whole.denominator);
  require_workable(whole);
  return whole;
}

// Of the box around the open cells, so that a margin of wall changes nothing. Only the sets with
// pieces of every size need it, and on a drawn board it takes a pass over the cells.
Sides sides_for(const Options& options, const Board& board) {
  const std::string names = in_lower_case(options.pieces);
  if (names.find("squares") == std::string::npos && names.find("rectangles") == std::string::npos)
    return {};
  if (board.lattice() == Lattice::kCube) {
    Point box{board.rows(), (board.columns() + 1) / board.layers() - 1, board.layers()};
    std::ranges::sort(box);
    return {box[1], box[2]};
  }
  Cell size{board.rows(), board.columns()};
  if (options.wrap == Wrap::kNone) {
    Context untimed({.threads = 1});
    const auto [first, last] = bounds_of(board, untimed);
    size = {std::max<Index>(last.row - first.row + 1, 1),
            std::max<Index>(last.column - first.column + 1, 1)};
  }
  return {std::min(size.row, size.column), std::max(size.row, size.column)};
}

void add_piece_weights(Problem& problem, const Options& options) {
  std::vector<bool> is_weighed(problem.kinds.size());
  for (const auto& [name, weight] : options.piece_weights) {
    if (weight < 0) throw BadInput("a weight is negative");
    const std::optional<u32> found =
        kind_named(problem.kinds, name, options, problem.board.lattice(), "a piece's weight");
    if (!found) continue;
    const u32 kind = *found;
    if (is_weighed[kind])
      fail<BadInput>("'{}' is a piece that has a weight already, under another name", name);
    is_weighed[kind] = true;
    problem.kinds[kind].weight = weight;
    problem.cell_denominator = lcm(problem.cell_denominator, weight.get_den());
  }
}

void require_placements(const Problem& problem, const std::vector<std::vector<Cell>>& pieces,
                        std::string_view what) {
  for (const std::vector<Cell>& cells : pieces) {
    if (cells.empty()) fail<BadInput>("a {} piece has no cells", what);
    for (const Cell cell : cells)
      if (!problem.board.open(cell.row, cell.column))
        fail<BadInput>("a {} piece lies on {}, which is a wall or off the board", what,
                       describe(cell, problem.board));
    if (problem.placements_on(cells).empty())
      fail<BadInput>(
          "the {} piece of {} cell{} at {} is not one of the pieces, as they may lie; name it "
          "among "
          "them, or erase all of it",
          what, cells.size(), cells.size() == 1 ? "" : "s",
          describe(std::ranges::min(cells), problem.board));
  }
}

void require_meaningful(const Options& options, const Board& board) {
  const Lattice lattice = board.lattice();
  if (options.lattice.value_or(lattice) != lattice)
    fail<BadInput>("the options name another lattice than the board's, which is of {}",
                   name_of(lattice));
  require_wrappable(board, options.wrap);
  if (options.rules.tatami)
    require_squares(lattice, "the rule tatami, which looks at the four cells round a corner,");
  if (options.rules.fault_free)
    require_squares(lattice,
                    "the rule fault-free, which looks at the lines between rows and columns,");
  if (options.distinct == Group::kRectangle) require_squares(lattice, "the group rectangle");
  if (options.weights && lattice != Lattice::kSquare && lattice != Lattice::kTriangle)
    fail<BadInput>(
        "weights are for dominoes that lie in two ways, and on {} they lie in three; "
        "give a piece's weight",
        name_of(lattice));
}

Cell cell_of(const Placement& placement, Cell offset, const Board& board, Wrap wrap) {
  const Index row = placement.row + offset.row, column = placement.column + offset.column;
  return {wrap == Wrap::kTorus ? row % board.rows() : row,
          wrap != Wrap::kNone ? column % board.columns() : column};
}

}  // namespace

std::vector<Kind> listed_kinds(const Options& options, const Board& board) {
  return kinds_of(options, sides_for(options, board), board.lattice());
}

void require_workable(const WholeWeights& weights) {
  constexpr Index kMostBits = 8000;  // so that a square fits a long double
  if (bit_length(std::ranges::max(weights.values)) > kMostBits)
    fail<OverLimit>("over their common denominator, weights are limited to {} bits", kMostBits);
}

std::vector<Cell> Layout::cells(const Placement& placement) const {
  std::vector<Cell> covered = shapes.at(placement.shape).cells;
  for (Cell& cell : covered) cell = cell_of(placement, cell, board, wrap);
  return covered;
}

Problem::Problem(Board whole, const Options& options)
    : Region{.board = std::move(whole),
             .wrap = options.wrap,
             .weighted = options.weights.has_value(),
             .mod = options.mod},
      geometry(geometry_of(board)),
      distinct(options.distinct),
      rules(options.rules),
      seed(options.seed) {
  require_valid(mod);
  require_meaningful(options, board);
  std::vector<Kind> all = listed_kinds(options, board);
  if (options.most_bare.value_or(0) < 0) throw BadInput("the most bare cells are negative");
  if (options.gaps || !options.may_stay_bare.empty())
    all.push_back({.names = {"gaps"},
                   .forms = forms_of({{0, 0}}, Orient::kFree, board.lattice()),
                   .most = options.most_bare,
                   .is_gap = true});
  set_kinds(std::move(all));
  const mpz_class open = limited() ? count_open(board) : 0;
  // A supply that the board could never use up is no limit.
  for (Kind& kind : kinds)
    if (kind.most && *kind.most >= open / kind.size()) kind.most.reset();
  if (distinct != Group::kNone && (weighted || wrap != Wrap::kNone))
    throw BadInput("tilings up to symmetry do not go with a wrap or weights");
  if (weighted) weights = whole_weights(*options.weights);
  add_piece_weights(*this, options);
  if (rules.maximal && !has_gaps())
    throw BadInput("the rule maximal is for packings, in which cells stay bare; allow gaps");
  require_placements(*this, options.given, "given");
  require_placements(*this, options.banned, "banned");
  if (Laid::is_needed(options)) laid = std::make_shared<const Laid>(options, board);
}

void Problem::set_kinds(std::vector<Kind> wanted) {
  kinds = std::move(wanted);
  shapes.clear();
  kind_of.clear();
  for (u32 k = 0; k < kinds.size(); ++k)
    for (int i = 0; i < std::ssize(kinds[k].forms); ++i) {
      std::optional<Form> cells = on_board(kinds[k].forms[i]);
      if (!cells) continue;
      shapes.push_back({kinds[k].names[0], i, std::move(*cells)});
      kind_of.push_back(k);
    }
}

void Problem::set_board(Board other) {
  board = std::move(other);
  geometry = geometry_of(board);
  if (board.lattice() == Lattice::kCube) set_kinds(kinds);
}

std::optional<Form> Problem::on_board(const Form& form) const {
  Form cells = form;
  if (board.lattice() != Lattice::kCube) return cells;
  for (Cell& cell : cells) {
    const Point point = geometry_of(Lattice::kCube).point_of(cell);
    cell = geometry->cell_of(point);
    if (geometry->point_of(cell + Cell{0, 1})[2] != point[2]) return {};
  }
  return cells;
}

Placement Problem::as_domino(const Placement& piece) const {
  if (is_on_squares()) return piece;
  const Form& offsets = shapes[piece.shape].cells;
  const Cell first = wrapped(Cell{piece.row, piece.column} + offsets[0]);
  const auto* step = std::ranges::find(dimer::kDominoSteps, offsets[1] - offsets[0]);
  return {static_cast<i32>(first.row), static_cast<i32>(first.column),
          static_cast<u32>(step - dimer::kDominoSteps.begin())};
}

Placement Problem::from_domino(const Placement& domino) const {
  if (is_on_squares()) return domino;
  for (u32 shape = 0; shape < shapes.size(); ++shape) {
    const Placement piece = placement_from({domino.row, domino.column}, shape);
    if (can_lie(piece) && as_domino(piece) == domino) return piece;
  }
  throw VerifyFailed("a domino lies on cells that do not touch");
}

std::vector<Placement> Problem::from_dominoes(std::vector<Placement> dominoes) const {
  if (is_on_squares()) return dominoes;
  for (Placement& domino : dominoes) domino = from_domino(domino);
  std::ranges::sort(dominoes);
  return dominoes;
}

PaintedForm Problem::painted(u32 shape) const {
  const std::span<const int> colours = kinds[kind_of[shape]].colours_of(shapes[shape].orientation);
  return {shapes[shape].cells, {colours.begin(), colours.end()}};
}

bool Problem::has_piece_weights() const {
  return cell_denominator != 1 ||
         std::ranges::any_of(kinds, [](const Kind& kind) { return kind.weight != 1; });
}

mpz_class Problem::whole_weight(const Kind& kind) const {
  mpz_class scale;
  mpz_pow_ui(scale.get_mpz_t(), cell_denominator.get_mpz_t(), kind.size());
  return scale / kind.weight.get_den() * kind.weight.get_num();
}

std::vector<Cell> Problem::cells(const Placement& piece) const {
  std::vector<Cell> covered = shapes[piece.shape].cells;
  for (Cell& cell : covered) cell = wrapped(Cell{piece.row, piece.column} + cell);
  return covered;
}

Placement Problem::placement_from(Cell first, u32 shape) const {
  const Cell offset = shapes[shape].cells[0];
  const Cell corner = wrapped({first.row - offset.row, first.column - offset.column});
  return {static_cast<i32>(corner.row), static_cast<i32>(corner.column), shape};
}

std::vector<Placement> Problem::placements_on(const std::vector<Cell>& wanted) const {
  Form ascending = wanted;
  std::ranges::sort(ascending);
  if (std::ranges::adjacent_find(ascending) != ascending.end()) return {};
  const auto is_far = [](Cell cell) {
    return std::min(cell.row, cell.column) < 0 || std::max(cell.row, cell.column) > INT32_MAX;
  };
  if (std::ranges::any_of(wanted, is_far)) return {};
  std::vector<Placement> found;
  for (const Cell first : wanted) {
    if (wrap == Wrap::kNone && first != ascending[0]) continue;
    for (u32 shape = 0; shape < shapes.size(); ++shape) {
      if (shapes[shape].cells.size() != wanted.size() || kinds[kind_of[shape]].is_gap) continue;
      if (!can_lie(placement_from(first, shape))) continue;
      Form covered = cells(placement_from(first, shape));
      std::ranges::sort(covered);
      if (covered == ascending) found.push_back(placement_from(first, shape));
    }
  }
  return found;
}

bool Problem::allows(const Placement& piece) const {
  if (!laid) return true;
  Form covered = cells(piece);
  if (is_gap(piece)) return laid->allows_gap(covered[0]);
  if (!laid->fits(kinds[kind_of[piece.shape]].colours_of(shapes[piece.shape].orientation), covered))
    return false;
  std::ranges::sort(covered);
  return laid->allows(covered);
}

bool Problem::has_just_dominoes(bool and_monominoes) const {
  const std::size_t expected = and_monominoes ? 3 : 2;
  if (marks_cells()) return false;
  if (!is_on_squares()) {
    const auto is_pair = [&](const Shape& shape) {
      return shape.cells.size() == 2 && firsts_of_parts(*geometry, shape.cells).size() == 1;
    };
    return !and_monominoes && board.lattice() != Lattice::kCube && !limited() &&
           shapes.size() == 3 && std::ranges::all_of(shapes, is_pair);
  }
  if (limited() || shapes.size() != expected) return false;
  const auto place_of = [&](const Form& form) -> std::size_t {
    return std::ranges::find(shapes, form, &Shape::cells) - shapes.begin();
  };
  const std::size_t flat = place_of({{0, 0}, {0, 1}}), upright = place_of({{0, 0}, {1, 0}});
  return and_monominoes ? std::max({flat, upright, place_of({{0, 0}})}) < expected
                        : flat == kHorizontal && upright == kVertical;
}

std::optional<std::string> Problem::area_fault(const mpz_class& open) const {
  mpz_class required = 0, available = 0, unit = 0;
  for (const Kind& kind : kinds) {
    required += mpz_class(kind.least) * kind.size();
    const bool is_tied = kind.is_gap && laid && !laid->may_stay_bare().empty();
    const mpz_class room = is_tied ? std::ssize(laid->may_stay_bare()) : open;
    available += kind.most ? mpz_class(*kind.most) * kind.size() : room;
    if (kind.most != kind.least) unit = gcd(unit, mpz_class(kind.size()));
  }
  if (required > open || available < open)
    return fmt::format("the board has {} cells, and the pieces {}cover at {} {}", open.get_str(),
                       has_gaps() && required <= open ? "and the bare cells " : "",
                       required > open ? "least" : "most",
                       (required > open ? required : available).get_str());
  if (unit == 0 || (open - required) % unit == 0) return {};
  return fmt::format("the board has {} cells, and the pieces cover {}a multiple of {}",
                     open.get_str(), required == 0 ? "" : required.get_str() + " plus ",
                     unit.get_str());
}

void identify(const Problem& problem, Writer& out) {
  out.list(fmt::format("tile {} {} {} {}", static_cast<int>(problem.wrap),
                       static_cast<int>(problem.distinct), problem.mod.value_or(0),
                       problem.tallied.value_or(UINT32_MAX)));
  gridtally::identify(problem.board, out);
  for (const Kind& kind : problem.kinds) {
    out.word(kind.least);
    out.word(kind.most.value_or(-1));
    out.word(kind.forms.size());
    for (const Form& form : kind.forms) out.list(form);
  }
  for (const Grid<u32>* grid : {&problem.weights.horizontal, &problem.weights.vertical}) {
    out.word(grid->rows());
    out.word(grid->columns());
  }
  for (const mpz_class& weight : problem.weights.values) out.list(weight.get_str());
  if (problem.has_gaps()) out.list(std::string("gaps"));
  const Rules& rules = problem.rules;
  if (rules.tatami || rules.fault_free || rules.maximal)
    out.list(fmt::format("rules {} {} {}", rules.tatami, rules.fault_free, rules.maximal));
  if (problem.has_piece_weights())
    for (const Kind& kind : problem.kinds) out.list(kind.weight.get_str());
  if (!problem.laid) return;
  for (const auto* pieces : {&problem.laid->given(), &problem.laid->banned()}) {
    out.word(pieces->size());
    for (const Form& cells : *pieces) out.list(cells);
  }
  if (!problem.marks_cells()) return;
  out.list(problem.laid->may_stay_bare());
  for (const Kind& kind : problem.kinds)
    for (const std::vector<int>& colours : kind.colours) out.list(colours);
  for (const auto& [cell, colour] : problem.laid->colours().of_cells)
    out.list(std::vector<Index>{cell.row, cell.column, colour});
  for (const auto& [own, under] : problem.laid->colours().fits) out.list(std::vector{own, under});
}

namespace {

// Those that do not overlap themselves across a seam.
std::vector<u32> usable_shapes(const Problem& problem) {
  if (std::max(problem.board.rows(), problem.board.columns()) > INT32_MAX)
    throw OverLimit("a side is limited to 2^31-1 cells here");
  std::vector<u32> usable;
  for (u32 shape = 0; shape < problem.shapes.size(); ++shape) {
    std::vector<Cell> cells = problem.shapes[shape].cells;
    for (Cell& cell : cells) cell = cell_of({}, cell, problem.board, problem.wrap);
    std::ranges::sort(cells);
    if (std::ranges::adjacent_find(cells) == cells.end()) usable.push_back(shape);
  }
  return usable;
}

bool lies_on_open_cells(const Placement& piece, const Problem& problem) {
  return problem.can_lie(piece) &&
         std::ranges::all_of(problem.shapes[piece.shape].cells, [&](Cell offset) {
           const Cell cell = cell_of(piece, offset, problem.board, problem.wrap);
           return problem.board.open(cell.row, cell.column);
         });
}

}  // namespace

std::vector<Placement> all_placements(const Problem& problem, Context& context) {
  const Board& board = problem.board;
  context.require_memory(2 * sizeof(Placement) * area(board) * problem.shapes.size(),
                         "the list of placements");
  const std::vector<u32> usable = usable_shapes(problem);
  const i32 first_column = board.lattice() == Lattice::kTriangle ? -1 : 0;
  std::vector<Placement> placements;
  for (i32 r = 0; r < board.rows(); ++r) {
    context.check();
    for (i32 c = first_column; c < board.columns(); ++c)
      for (const u32 shape : usable)
        if (lies_on_open_cells({r, c, shape}, problem)) placements.push_back({r, c, shape});
  }
  return placements;
}

std::optional<Cell> first_bare_cell(const Problem& problem, Context& context) {
  const std::vector<u32> usable = usable_shapes(problem);
  Cells bare = cells_of(problem.board, context);
  const auto lay_over = [&](Cell cell) {
    for (const u32 shape : usable)
      for (const Cell offset : problem.shapes[shape].cells) {
        const Cell corner = problem.wrapped({cell.row - offset.row, cell.column - offset.column});
        const Placement piece{static_cast<i32>(corner.row), static_cast<i32>(corner.column), shape};
        if (!lies_on_open_cells(piece, problem)) continue;
        for (const Cell covered : problem.cells(piece)) bare(covered.row, covered.column) = 0;
        return true;
      }
    return false;
  };
  for (Index r = 0; r < bare.rows(); ++r) {
    context.check();
    for (Index c = 0; c < bare.columns(); ++c)
      if (bare(r, c) != 0 && !lay_over({r, c})) return Cell{r, c};
  }
  return {};
}

Layout without_gaps(Layout tiling, const Problem& problem) {
  if (!problem.has_gaps()) return tiling;
  std::erase_if(tiling.placements, [&](const Placement& piece) { return problem.is_gap(piece); });
  tiling.shapes.resize(tiling.shapes.size() - problem.kinds.back().forms.size());
  return tiling;
}

}  // namespace gridtally::tile
