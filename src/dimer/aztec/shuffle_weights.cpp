// Takes the weights of a diamond down through its orders (Propp, arXiv math/0111034).
//
// A block with weights (top, right, left, bottom) gives the count a factor top bottom + left right,
// and passes each weight, over that factor, to the order below. The count is the product of all the
// factors, and the share of top bottom in a factor is that block's bias in the shuffle.
//
// If the weights repeat every p blocks, so do those of every lower order, and only p by p blocks
// are held. A pass then takes n p^2 inversions for the order n, where p is at most n. An exact
// count takes a pass for each of O(n^2) primes.
#include "arith/modular.hpp"
#include "run/rounds.hpp"

#include "dimer/aztec/shuffle.hpp"

#include <numeric>

namespace gridtally::dimer {
namespace {

// A pass modulo a number is so many times as slow as one in floating point, for its inverses.
constexpr double kModularSlowdown = 20;
// The room to put an exact count together and print it.
constexpr double kBytesPerCountBit = 10;

struct Reals {
  using Value = long double;
  static Value add(Value a, Value b) { return a + b; }
  static Value multiply(Value a, Value b) { return a * b; }
  static Value inverse(Value a) { return 1 / a; }
};

// In blocks, and at most the order.
Index period_of(const Region& region) {
  const Index order = region.board.rows() / 2;
  Index period = 1;
  for (const Grid<u32>* grid : {&region.weights.horizontal, &region.weights.vertical})
    for (const Index side : {grid->rows(), grid->columns()})
      if (period < order) period = std::lcm(period, side);
  return std::min(period, order);
}

// The sum of min(period, order)^2 over the orders, nearly.
double blocks_in_a_pass(const Region& region) {
  const double period = period_of(region);
  return period * period * (region.board.rows() / 2.0 - period * 2 / 3);
}

// One block of one order. It stands for all those that are a multiple of the period away.
template <class Value>
struct WeighedBlock {
  Index order, period;
  Index i, j;
  const std::array<Value, 4>& weights;
  Value flat;     // top bottom
  Value upright;  // left right
  Value inverse;  // of their sum
};

// Calls visit(block) from the top order down. False as soon as that returns false.
template <class Ring, class Visit, class Value = typename Ring::Value>
bool reduce_weights(const Region& region, const Ring& ring, const std::vector<Value>& table,
                    Context& context, Visit visit) {
  // An order with a short period is too quick to be worth a look at the clock.
  constexpr Index kShortPeriod = 30;
  constexpr Index kShortOrdersPerCheck = 1024;
  const Index top = region.board.rows() / 2;
  const Index stride = period_of(region);
  std::vector<std::array<Value, 4>> blocks(stride * stride), below(blocks.size());
  for (Index at = 0; at < stride * stride; ++at)
    for (int side = 0; side < 4; ++side)
      blocks[at][side] =
          table[region.weights.place(side_of_block(top, at / stride, at % stride, side))];
  for (Index order = top; order >= 1; --order) {
    const Index period = std::min(stride, order);
    if (period > kShortPeriod || order % kShortOrdersPerCheck == 0) context.check();
    for (Index i = 0; i < period; ++i)
      for (Index j = 0; j < period; ++j) {
        const auto& w = blocks[i * stride + j];
        const Value flat = ring.multiply(w[kTop], w[kBottom]);
        const Value upright = ring.multiply(w[kLeft], w[kRight]);
        const Value inverse = ring.inverse(ring.add(flat, upright));
        if (!visit(WeighedBlock<Value>{order, period, i, j, w, flat, upright, inverse}))
          return false;
        const Index up = (i + period - 1) % period;
        const Index back = (j + period - 1) % period;
        below[i * stride + j][kTop] = ring.multiply(w[kTop], inverse);
        below[i * stride + back][kRight] = ring.multiply(w[kRight], inverse);
        below[up * stride + j][kLeft] = ring.multiply(w[kLeft], inverse);
        below[up * stride + back][kBottom] = ring.multiply(w[kBottom], inverse);
      }
    blocks.swap(below);
  }
  return true;
}

// Nothing if a factor has no inverse.
std::optional<u64> count_modulo(const Region& region, u64 modulus, Context& context) {
  const Residues ring(modulus);
  std::vector<u64> table(region.weights.values.size());
  std::ranges::transform(region.weights.values, table.begin(),
                         [&](const mpz_class& weight) { return residue(weight, modulus); });
  u64 product = ring.from(1);
  const auto take_factor = [&](const WeighedBlock<u64>& block) {
    const Index repeats = ceil_div(block.order - block.i, block.period) *
                          ceil_div(block.order - block.j, block.period);
    product = ring.multiply(product, ring.power(ring.add(block.flat, block.upright), repeats));
    return block.inverse != 0;
  };
  const bool invertible = reduce_weights(region, ring, table, context, take_factor);
  return invertible ? std::optional(product) : std::nullopt;
}

// A tiling has n (n + 1) dominoes, and there are fewer than 2 to that power of them.
PrimeJob shuffle_job(const Region& region) {
  constexpr double kSpareBits = 8;  // for the rounding of the logarithm
  constexpr int kPrimeBits = 62;    // there are no vectors here, so long primes cost no more
  const double order = region.board.rows() / 2.0;
  const auto weight_bits =
      static_cast<double>(std::log2(approximate(std::ranges::max(region.weights.values))));
  return {.count_bits = order * (order + 1) * (1 + weight_bits) + kSpareBits,
          .prime_bits = kPrimeBits,
          .bytes_each = weights_cost(region).bytes};
}

}  // namespace

std::optional<Cost> shuffle_cost(const Region& region, Context& context) {
  if (region.board.rows() > INT32_MAX) return {};
  // A detour transposes the weights, which must change them.
  if (region.detour && region.weights.is_symmetric()) return {};
  const Cost once = weights_cost(region);
  // Only trying shows whether a factor has no inverse, and the exact count is needed after all.
  // A pass that would not be quick is taken on trust.
  constexpr double kQuickSeconds = 0.01;
  if (region.mod && (once.seconds > kQuickSeconds || count_modulo(region, *region.mod, context)))
    return Cost{kModularSlowdown * once.seconds, once.bytes};
  const PrimeJob job = shuffle_job(region);
  return Cost{kModularSlowdown * once.seconds * job.primes() / context.threads(),
              once.bytes * job.at_once(context) + kBytesPerCountBit * job.count_bits};
}

mpz_class count_by_shuffle(const Region& region, Context& context) {
  if (region.detour) {
    Region other = region;
    other.detour = false;
    other.weights = region.weights.transposed();
    return count_by_shuffle(other, context);
  }
  if (region.mod)
    if (const auto value = count_modulo(region, *region.mod, context)) return *value;
  const PrimeJob job = shuffle_job(region);
  const Cost cost{
      kModularSlowdown * weights_cost(region).seconds * job.primes() / context.threads(),
      kBytesPerCountBit * job.count_bits};
  context.require("shuffle", cost, "a large prime modulus would help");
  context.expect(job.primes());
  const auto count = [&](u64 prime) {
    context.advance(1);
    return count_modulo(region, prime, context);
  };
  return reduced(count_by_primes(job, count, context), region.mod);
}

Cost weights_cost(const Region& region) {
  constexpr double kSecondsPerBlock = 3e-8;
  constexpr double kBytesPerBlock = 128;  // four long doubles, in two orders
  const double period = period_of(region);
  return {kSecondsPerBlock * blocks_in_a_pass(region), kBytesPerBlock * period * period};
}

std::optional<Biases> shuffle_biases(const Region& region, Context& context) {
  std::vector<long double> table(region.weights.values.size());
  std::ranges::transform(region.weights.values, table.begin(), approximate);
  context.require_memory(sizeof(u64) * blocks_in_a_pass(region), "shuffling with these weights");
  Biases biases(region.board.rows() / 2);
  const auto take_bias = [&](const WeighedBlock<long double>& block) {
    // A number that has left the range of its type has lost its digits.
    const auto is_normal = [](long double value) { return std::isnormal(value); };
    if (!std::ranges::all_of(block.weights, is_normal) || !is_normal(block.flat) ||
        !is_normal(block.upright) || !is_normal(block.inverse))
      return false;
    Grid<u64>& bias = biases[block.order - 1];
    if (block.i == 0 && block.j == 0) bias = Grid<u64>(block.period, block.period);
    bias(block.i, block.j) =
        static_cast<u64>(std::min(block.flat * block.inverse * 0x1p64L, 0x1p64L - 1));
    return true;
  };
  const bool normal = reduce_weights(region, Reals(), table, context, take_bias);
  return normal ? std::optional(std::move(biases)) : std::nullopt;
}

}  // namespace gridtally::dimer
