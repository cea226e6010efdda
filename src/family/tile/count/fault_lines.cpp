// A fault is a grid line that cuts no piece. Choose some of the lines along the length to be
// faults. They part the board into bands, which are tiled apart, so with T(h, n) the plain count of
// a band, P(n) = T(h1, n) T(h2, n) ... tilings have at least those faults.
//
//     +-------+---+      Cutting such a tiling at its first fault across gives
//     |   h1  |   |
//     +-------+---+          P(n) = Q(1) P(n-1) + ... + Q(n-1) P(1) + Q(n),
//     |   h2  |   |
//     +-------+---+      from which follows Q(n), the number with no fault across.
//
// By inclusion and exclusion, the count is the sum of Q(n) over all choices, with a minus for an
// odd number of faults. Only the multiset of the heights matters, so there is a term for each
// partition of the short side m, and each takes n^2 / 2 products. The m n plain counts come on top.
#include "family/tile/count/fault_lines.hpp"

#include "family/tile/count/count.hpp"
#include "run/snapshot/pinned.hpp"

#include <numbers>

namespace gridtally::tile {
namespace {

// By the length of a band, from 0.
using ByLength = std::vector<mpz_class>;

Index short_side_of(const Board& board) { return std::min(board.rows(), board.columns()); }
Index long_side_of(const Board& board) { return std::max(board.rows(), board.columns()); }

Climb<Problem, Tally> climb_for_band(Problem problem, Index height, Index length,
                                     Context& context) {
  const bool lies_flat = problem.board.rows() <= problem.board.columns();
  problem.board = lies_flat ? Board::rectangle(height, length) : Board::rectangle(length, height);
  problem.rules.fault_free = false;
  return {count_ladder(), std::move(problem), "", context,
          fmt::format("method of band {} {}", height, length)};
}

class BandSum {
 public:
  BandSum(const Problem& problem, Context& context)
      : mod_(problem.mod), length_(long_side_of(problem.board)), context_(context) {
    const Index side = short_side_of(problem.board);
    plain_.assign(side + 1, ByLength(length_ + 1));
    for (Index height = 1; height <= side; ++height)
      for (Index length = 1; length <= length_; ++length)
        plain_[height][length] = count_once(pinned::band(height, length), context, [&] {
          return climb_for_band(problem, height, length, context).answer()[0];
        });
    add_partitions({.rest = side, .tallest = side}, ByLength(length_ + 1, 1));
  }

  mpz_class total = 0;

 private:
  // A partition in the making, from its tallest bands down.
  struct Bands {
    Index rest = 0;
    Index tallest = 0;  // that the next may be, which is the height of the last
    Index count = 0;
    Index as_tall = 0;     // of the last
    mpz_class orders = 1;  // in which they can be stacked
  };

  void reduce(mpz_class& value) const {
    if (mod_) value = mpz_fdiv_ui(value.get_mpz_t(), *mod_);
  }

  mpz_class without_faults_across(const ByLength& all) const {
    ByLength whole = all;
    for (Index length = 1; length <= length_; ++length) {
      context_.check();
      for (Index first = 1; first < length; ++first)
        whole[length] -= whole[first] * all[length - first];
      reduce(whole[length]);
    }
    return whole[length_];
  }

  void add_partitions(const Bands& bands, const ByLength& product) {
    if (bands.rest == 0) {
      total += (bands.count % 2 == 1 ? 1 : -1) * bands.orders * without_faults_across(product);
      return reduce(total);
    }
    for (Index height = std::min(bands.rest, bands.tallest); height >= 1; --height) {
      const Index as_tall = height == bands.tallest ? bands.as_tall + 1 : 1;
      ByLength more = product;
      for (Index length = 1; length <= length_; ++length) {
        more[length] *= plain_[height][length];
        reduce(more[length]);
      }
      add_partitions({.rest = bands.rest - height,
                      .tallest = height,
                      .count = bands.count + 1,
                      .as_tall = as_tall,
                      .orders = bands.orders * (bands.count + 1) / as_tall},
                     more);
    }
  }

  Modulus mod_;
  Index length_;
  Context& context_;
  std::vector<ByLength> plain_;  // by height
};

// Hardy and Ramanujan's estimate.
double partitions_of(double n) {
  return std::exp(std::numbers::pi * std::sqrt(2 * n / 3)) / (4 * n * std::numbers::sqrt3);
}

}  // namespace

std::optional<Cost> fault_lines_cost(const Problem& problem, Context& context) {
  constexpr double kSecondsPerClimb = 5e-5;
  constexpr double kSecondsPerProduct = 2e-8, kSecondsPerPairOfWords = 5e-10;
  if (!problem.rules.fault_free) return {};
  const Index side = short_side_of(problem.board);
  const Index length = long_side_of(problem.board);
  // The lower bands together cost about as much as the tallest, whose mean length is a half.
  const Cost bands = climb_for_band(problem, side, length, context).cost_of_answer().times(length);
  const double words = problem.mod ? 1 : 1 + area(problem.board) / 256;  // at half a bit a cell
  const double products = partitions_of(side) * length * length / 2;
  return bands.then({kSecondsPerClimb * area(problem.board) +
                         products * (kSecondsPerProduct + kSecondsPerPairOfWords * words * words),
                     (32 + 8 * words) * 2 * area(problem.board)});
}

mpz_class count_by_fault_lines(const Problem& problem, Context& context) {
  return BandSum(problem, context).total;
}

}  // namespace gridtally::tile
