#include "family/tile/rules/faults.hpp"

#include "family/tile/rules/grid_lines.hpp"
#include "family/tile/rules/twins.hpp"

#include <set>

namespace gridtally::tile {
namespace {

class Inspection {
 public:
  Inspection(const Layout& tiling, const Problem& problem)
      : pieces_(tiling.placements),
        problem_(problem),
        covered_(problem.board.rows(), problem.board.columns()),
        used_(problem.kinds.size()) {
    lay_pieces();
    find_bare_cells();
    check_supplies();
    if (problem.laid) check_laid(*problem.laid);
    if (problem.rules.tatami) check_corners();
    if (problem.rules.fault_free) check_lines();
    if (problem.rules.maximal) check_room();
  }

  std::vector<Fault> faults;

 private:
  void lay_pieces() {
    for (const Placement& piece : pieces_) {
      if (problem_.is_gap(piece)) continue;
      ++used_[problem_.kind_of[piece.shape]];
      if (!problem_.can_lie(piece))
        faults.push_back({problem_.cells(piece)[0], "a piece has lost its form"});
      for (const Cell offset : problem_.shapes[piece.shape].cells) {
        const Cell cell = problem_.wrapped(Cell{piece.row, piece.column} + offset);
        if (!problem_.board.open(cell.row, cell.column))
          faults.push_back({cell, "a piece lies on a wall, or off the board"});
        else if (std::exchange(covered_(cell.row, cell.column), 1) != 0)
          faults.push_back({cell, "two pieces overlap"});
      }
    }
  }

  bool is_bare(Cell cell) const {
    return problem_.board.open(cell.row, cell.column) && covered_(cell.row, cell.column) == 0;
  }

  void find_bare_cells() {
    const Form anywhere;
    const Form& allowed = problem_.laid ? problem_.laid->may_stay_bare() : anywhere;
    Index left = problem_.has_gaps() ? problem_.kinds.back().most.value_or(INT64_MAX) : 0;
    for (Index r = 0; r < covered_.rows(); ++r)
      for (Index c = 0; c < covered_.columns(); ++c)
        if (is_bare({r, c}) &&
            (!(allowed.empty() || std::ranges::binary_search(allowed, Cell{r, c})) || left-- <= 0))
          faults.push_back({{r, c}, "no piece covers it"});
  }

  // Where the last copy lies, or else the board's first cell.
  Cell cell_of_kind(u32 kind) const {
    const auto last = std::find_if(pieces_.rbegin(), pieces_.rend(), [&](const Placement& piece) {
      return problem_.kind_of[piece.shape] == kind;
    });
    return last == pieces_.rend() ? Cell() : problem_.cells(*last)[0];
  }

  void check_supplies() {
    for (u32 k = 0; k < used_.size(); ++k) {
      const Kind& kind = problem_.kinds[k];
      const bool too_few = used_[k] < kind.least;
      if (!too_few && used_[k] <= kind.most.value_or(used_[k])) continue;
      faults.push_back(
          {cell_of_kind(k), fmt::format("the tiling has {} of {}, and the supply is at {} {}",
                                        used_[k], kind.names[0], too_few ? "least" : "most",
                                        too_few ? kind.least : kind.most.value_or(0))});
    }
  }

  void check_laid(const Laid& laid) {
    for (const Placement& piece : pieces_)
      if (!problem_.is_gap(piece) && !problem_.allows(piece))
        faults.push_back(
            {problem_.cells(piece)[0], laid.colours().of_cells.empty()
                                           ? "this placement is banned"
                                           : "its colours do not fit, or it is banned"});
    for (const Form& given : laid.given())
      if (is_bare(given[0])) faults.push_back({given[0], "the given piece is missing"});
  }

  void check_corners() {
    Grid<Index> owners(covered_.rows(), covered_.columns());  // from 1
    for (Index i = 0; i < std::ssize(pieces_); ++i)
      for (const Cell cell : problem_.cells(pieces_[i]))
        if (!problem_.is_gap(pieces_[i]) && owners.contains(cell.row, cell.column))
          owners(cell.row, cell.column) = i + 1;
    for (Index place = 0; place < owners.size(); ++place) {
      const auto around = cells_around_corner(problem_, cell_at(owners, place));
      if (!around) continue;
      std::set<Index> meeting;
      for (const Cell cell : *around) meeting.insert(owners(cell.row, cell.column));
      if (meeting.size() == around->size() && !meeting.contains(0))
        faults.push_back({(*around)[0], "four pieces meet at its lower right corner"});
    }
  }

  void check_lines() {
    const GridLines lines(problem_);
    std::vector<bool> cuts(lines.size());
    for (const Placement& piece : pieces_)
      for (const u32 line : lines.cutting(piece))
        if (line < cuts.size()) cuts[line] = true;
    for (Index line = 0; line < lines.size(); ++line)
      if (!cuts[line])
        faults.push_back({lines.cell_before(line),
                          lines.is_flat(line) ? "the line below its row cuts no piece"
                                              : "the line after its column cuts no piece"});
  }

  bool has_room_for(u32 shape, Cell first) const {
    const u32 kind = problem_.kind_of[shape];
    const Placement piece = problem_.placement_from(first, shape);
    if (problem_.is_gap(piece) || used_[kind] >= problem_.kinds[kind].most.value_or(INT64_MAX))
      return false;
    const std::vector<Cell> cells = problem_.cells(piece);
    return problem_.can_lie(piece) &&
           std::ranges::all_of(cells, [&](Cell cell) { return is_bare(cell); }) &&
           std::set(cells.begin(), cells.end()).size() == cells.size() && problem_.allows(piece);
  }

  void check_room() {
    for (Index place = 0; place < covered_.size(); ++place) {
      const Cell cell = cell_at(covered_, place);
      for (u32 shape = 0; is_bare(cell) && shape < problem_.shapes.size(); ++shape) {
        if (!has_room_for(shape, cell)) continue;
        faults.push_back({cell, fmt::format("a further {} fits", problem_.shapes[shape].name)});
        break;
      }
    }
  }

  const std::vector<Placement>& pieces_;
  const Problem& problem_;
  Cells covered_;
  std::vector<Index> used_;  // by kind
};

}  // namespace

std::vector<Fault> faults_of(const Layout& tiling, const Problem& problem) {
  return Inspection(tiling, problem).faults;
}

void check_tiling(const Layout& tiling, const Problem& problem) {
  const std::vector<Fault> faults = faults_of(tiling, problem);
  if (faults.empty()) return;
  fail<VerifyFailed>("method {} gave something that is not a tiling: at {}, {}",
                     tiling.route.method, describe(faults[0].cell, problem.board), faults[0].rule);
}

std::vector<Fault> check(const Board& board, const Options& options, const Run& run) {
  constexpr double kBytesPerCell = 100;  // every cell may be a fault
  Context context(run);
  context.admit("direct", {1e-7 * area(board), kBytesPerCell * area(board)});
  Options others = options;
  others.given.clear();
  const Problem problem(board, others);
  std::vector<Fault> faults;
  std::vector<std::vector<Placement>> pieces;
  std::set<Cell> under_strangers;
  for (const std::vector<Cell>& cells : options.given) {
    context.check();
    if (auto twins = problem.placements_on(cells); !twins.empty()) {
      const auto is_allowed = [&](const Placement& piece) { return problem.allows(piece); };
      if (std::ranges::any_of(twins, is_allowed)) std::erase_if(twins, std::not_fn(is_allowed));
      pieces.push_back(std::move(twins));
    } else if (!cells.empty()) {
      faults.push_back({std::ranges::min(cells), "this is not one of the pieces"});
      under_strangers.insert(cells.begin(), cells.end());
    }
  }
  // A wrong piece is one fault, and not another for each cell under it.
  for (Fault& fault :
       faults_of(problem.layout(kindest_reading(pieces, problem, context), ""), problem))
    if (!under_strangers.contains(fault.cell)) faults.push_back(std::move(fault));
  std::ranges::stable_sort(faults, {}, &Fault::cell);
  return faults;
}

}  // namespace gridtally::tile
