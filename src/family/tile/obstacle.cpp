// A piece has an area, and an excess: how many more cells of one colour of the chessboard it covers
// than of the other. Moving it by one cell swaps the colours. So in a tiling the areas sum to that
// of the board, and the excesses, each with some sign, sum to its black cells less its white.
//
// The same holds for each part of the board that no piece can reach out of.
#include "family/tile/obstacle.hpp"

#include <map>
#include <queue>
#include <set>

namespace gridtally::tile {
namespace {

struct Patch {
  Cell first;
  mpz_class cells = 0;
  mpz_class excess = 0;  // black less white
};

// A kind of piece, as far as these arguments see it.
struct Stock {
  Index size;
  Index excess;
  Index least;
  std::optional<Index> most;
};

std::vector<Stock> stocks_of(const Problem& problem) {
  std::vector<Stock> stocks;
  for (const Kind& kind : problem.kinds) {
    Index excess = 0;
    for (const Cell cell : kind.forms[0])
      excess += geometry_of(problem.board.lattice()).colour(cell);
    if (kind.most != 0) stocks.push_back({kind.size(), std::abs(excess), kind.least, kind.most});
  }
  return stocks;
}

// False only if it surely is not.
bool is_sum_of_areas(mpz_class cells, const std::vector<Stock>& stocks) {
  constexpr Index kLargestTable = 1 << 20;  // bits, so that a shift takes microseconds
  std::map<Index, mpz_class> spare;         // copies, by size
  for (const Stock& stock : stocks)
    spare[stock.size] += stock.most ? mpz_class(*stock.most - stock.least) : cells;
  for (const Stock& stock : stocks) cells -= mpz_class(stock.least) * stock.size;
  if (cells < 0) return false;

  // If the size u is plentiful, then u copies of another size can be traded for copies of it. So
  // fewer of each will do, and a larger area than they can have may lose any multiple of u.
  const auto plentiful = std::ranges::find_if(
      spare, [&](const auto& entry) { return entry.second >= cells / entry.first; });
  if (plentiful != spare.end()) {
    const Index unit = plentiful->first;
    mpz_class others = 0;
    for (const auto& entry : spare) others += mpz_class(entry.first) * (unit - 1);
    if (cells > others) cells = others + (cells - others) % unit;
  }
  if (cells > kLargestTable) return true;

  // Bit n says that n is a sum. Batches of 1, 2, 4, ... copies make every number of copies.
  const Index wanted = cells.get_si();
  mpz_class sums = 1;
  for (const auto& [size, copies] : spare) {
    Index left = std::min(copies, mpz_class(wanted / size)).get_si();
    for (Index batch = 1; left > 0; batch *= 2) {
      const Index taken = std::min(batch, left);
      sums |= sums << (taken * size);
      left -= taken;
    }
    mpz_fdiv_r_2exp(sums.get_mpz_t(), sums.get_mpz_t(), wanted + 1);
  }
  return mpz_tstbit(sums.get_mpz_t(), wanted) != 0;
}

mpz_class largest_excess(const mpz_class& cells, const std::vector<Stock>& stocks) {
  mpz_class by_area = 0;
  mpz_class by_supply = 0;
  for (const Stock& stock : stocks) {
    by_area = std::max<mpz_class>(by_area, cells * stock.excess / stock.size);
    by_supply += (stock.most ? mpz_class(*stock.most) : cells) * stock.excess;
  }
  return std::min(by_area, by_supply);
}

// Pieces of some total area have the excess `offset` plus a multiple of `step`.
struct Excesses {
  mpz_class offset;
  mpz_class step;
};

// A further copy adds the vector (size, excess), and a change of colours adds (0, 2 excess).
// Euclid's algorithm on the sizes turns all of those into one vector with a size, and one without.
Excesses excesses_of(mpz_class cells, const std::vector<Stock>& stocks) {
  Excesses all{0, 0};
  mpz_class unit_size = 0;
  mpz_class unit_excess = 0;
  for (const Stock& stock : stocks) {
    cells -= mpz_class(stock.least) * stock.size;
    all.offset += mpz_class(stock.least) * stock.excess;
    all.step = gcd(all.step, mpz_class(2 * stock.excess));
    if (stock.most == stock.least) continue;
    mpz_class size = stock.size;
    mpz_class excess = stock.excess;
    while (size != 0) {
      const mpz_class times = unit_size / size;
      unit_size -= times * size;
      unit_excess -= times * excess;
      unit_size.swap(size);
      unit_excess.swap(excess);
    }
    all.step = gcd(all.step, excess);
  }
  if (unit_size != 0) all.offset += cells / unit_size * unit_excess;
  if (all.step != 0) all.offset = (all.offset % all.step + all.step) % all.step;
  return all;
}

std::optional<std::string> colour_fault(const Patch& patch, const std::vector<Stock>& stocks,
                                        Lattice lattice) {
  const mpz_class largest = largest_excess(patch.cells, stocks);
  const auto [offset, step] = excesses_of(patch.cells, stocks);
  std::string covered;
  if (abs(patch.excess) > largest)
    covered = largest == 0 ? "as many of one colour as of the other"
                           : fmt::format("at most {} more of one colour", largest.get_str());
  else if (step != 0 && (patch.excess - offset) % step != 0)
    covered = fmt::format("numbers that differ by {}a multiple of {}",
                          offset == 0 ? "" : offset.get_str() + " plus ", step.get_str());
  else
    return {};
  const mpz_class black = (patch.cells + patch.excess) / 2;
  const mpz_class white = patch.cells - black;
  if (lattice == Lattice::kTriangle)
    return fmt::format(
        "has {} cells that point up and {} down, as two colours, and the pieces cover {}",
        black.get_str(), white.get_str(), covered);
  return fmt::format(
      "has {} black cells and {} white on a chessboard whose top left corner is black, and the "
      "pieces cover {}",
      black.get_str(), white.get_str(), covered);
}

// Across a seam of odd length, two cells of one colour are neighbours.
bool has_chessboard(const Problem& problem) {
  return problem.geometry->is_chequered() &&
         (problem.wrap == Wrap::kNone || problem.board.columns() % 2 == 0) &&
         (problem.wrap != Wrap::kTorus || problem.board.rows() % 2 == 0);
}

// What is wrong with the patch, in words that follow its name.
std::optional<std::string> patch_fault(const Patch& patch, const std::vector<Stock>& stocks,
                                       const Problem& problem) {
  if (is_sum_of_areas(patch.cells, stocks))
    return has_chessboard(problem) ? colour_fault(patch, stocks, problem.board.lattice())
                                   : std::nullopt;
  return fmt::format("has {} cell{}, which is no sum of the areas of the pieces{}",
                     patch.cells.get_str(), patch.cells == 1 ? "" : "s",
                     problem.limited() ? " within their supplies" : "");
}

// Takes the connected part at `first` out of the cells.
Patch take_part(Cells& cells, Cell first, const Problem& problem, Context& context) {
  constexpr Index kCellsPerCheck = 1 << 16;
  Index size = 0;
  Index excess = 0;
  std::queue<Cell> waiting({first});
  cells(first.row, first.column) = 0;
  for (; !waiting.empty(); waiting.pop()) {
    if (++size % kCellsPerCheck == 0) context.check();
    excess += problem.geometry->colour(waiting.front());
    for (const Cell step : problem.geometry->steps(waiting.front())) {
      const Cell next = problem.wrapped(waiting.front() + step);
      if (!is_open(cells, next.row, next.column)) continue;
      cells(next.row, next.column) = 0;
      waiting.push(next);
    }
  }
  return {first, size, excess};
}

std::optional<std::string> part_fault(const Problem& problem, Context& context) {
  // A piece with gaps between its cells can lie in two parts of a board.
  for (const Kind& kind : problem.kinds)
    if (firsts_of_parts(geometry_of(problem.board.lattice()), kind.forms[0]).size() > 1) return {};
  // The pieces that must be used may all lie in other parts.
  std::vector<Stock> stocks = stocks_of(problem);
  for (Stock& stock : stocks) stock.least = 0;
  Cells left = cells_of(problem.board, context);
  std::set<std::pair<mpz_class, mpz_class>> passed;
  for (Index place = 0; place < left.size(); ++place) {
    if (left[place] == 0) continue;
    context.check();
    const Patch part = take_part(left, cell_at(left, place), problem, context);
    if (!passed.emplace(part.cells, part.excess).second) continue;
    if (const auto fault = patch_fault(part, stocks, problem))
      return fmt::format("the separate part at {} {}", describe(part.first, problem.board), *fault);
  }
  return {};
}

// A mirror swaps the colours of a diamond, and of a rectangle with an even side.
Index excess_of(const Problem& problem) {
  const Board& board = problem.board;
  if (board.is_hexagon()) return 0;
  if (!is_drawn(board)) return board.rows() % 2 * (board.columns() % 2);
  Index excess = 0;
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c)
      if (board.open(r, c)) excess += problem.geometry->colour({r, c});
  return excess;
}

}  // namespace

std::optional<std::string> obstacle(const Problem& problem, Context& context) {
  const mpz_class open = count_open(problem.board);
  if (auto fault = problem.area_fault(open)) return fault;
  const Patch whole{{}, open, excess_of(problem)};
  if (const auto fault = patch_fault(whole, stocks_of(problem), problem))
    return "the board " + *fault;
  return is_drawn(problem.board) ? part_fault(problem, context) : std::nullopt;
}

}  // namespace gridtally::tile
