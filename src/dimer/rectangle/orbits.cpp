// The product over all pairs of modes is huge, and each of its factors would have to be taken
// modulo as many primes as the whole needs. But it falls into orbits, whose products are whole
// numbers by themselves, and an orbit needs only the primes for its own size.
//
// On the 6x6 board, both sides have the modes y(a) = 2 + z^a + z^-a for a = 1, 2, 3, where z^7 = 1.
// Putting z^k for z sends the pair (a, b) to (k a, k b), modulo 7 and up to sign. That keeps the
// slope s = b / a, so it only shuffles the factors y(a) + y(b) of one slope:
//
//            b = 1   2   3        slope    product
//     a = 1      1   2   3          1         8
//         2      3   1   2          2        29          8 * 29 * 29 = 6728 tilings
//         3      2   3   1          3        29
//
// A product that no such change of root alters is a whole number.
//
// In general a mode is 2 +- (w + 1/w) for a root of unity w. Take the roots w^a of order d from one
// chain and v^b of order e from the other, and let g = gcd(d, e). The pairs with b = +-s a modulo g
// are an orbit, for each unit s up to g/2. So the more the two chains' orders share, the smaller
// the orbits are.
//
// On a square of side n, an orbit has at most n/2 pairs, and needs O(n) primes. That is O(n^3)
// modular products in all, and then one product of big numbers. The tables of modes take O(n^2)
// memory, as the count does.
#include "dimer/rectangle/orbits.hpp"

#include "arith/product.hpp"
#include "arith/remainders.hpp"
#include "dimer/rectangle/mode_product.hpp"
#include "run/rounds.hpp"
#include "run/snapshot/pinned.hpp"

#include <map>
#include <numeric>
#include <set>

namespace gridtally::dimer {
namespace {

// The primes must be 1 modulo the orders of both chains, and past this too few of them are.
constexpr u64 kLargestOrder = 1 << 22;
using pinned::kOrbitsPerTask;

// The roots of one order.
struct Roots {
  u64 order;
  Index modes;  // w and 1/w give one
  double mean_mode;
  int copies;  // of each mode in the chain; may be 0
};

// How often the chain has the mode of a root of this order. With z as in order_of_modes:
int copies_of(u64 order, const Chain& chain) {
  // A path has every power of z but 1 and -1, and so has an odd cycle, where there is no -1.
  if (chain.kind == Chain::kOpen) return order > 2 ? 1 : 0;
  if (chain.length % 2 == 1) return order > 1 ? 1 : 0;
  // An even cycle has the odd powers if it is twisted, and the even ones if not. They go all the
  // way round the circle, so they meet both w and 1/w.
  const bool odd_powers = chain.length / order % 2 == 1;
  if (odd_powers != (chain.kind == Chain::kTwisted)) return 0;
  return order > 2 ? 2 : 1;
}

// By ascending order, for every divisor of the chain's.
std::vector<Roots> roots_of(const Chain& chain) {
  std::vector<Roots> all;
  const auto add = [&](u64 order) {
    Index totient = order;
    int moebius = 1;  // which is also the sum of the roots
    for (const PrimePower& power : factor(order)) {
      totient -= totient / power.prime;
      moebius *= power.exponent == 1 ? -1 : 0;
    }
    const double sign = chain.kind == Chain::kOpen ? 1 : -1;
    all.push_back({.order = order,
                   .modes = ceil_div(totient, 2),
                   .mean_mode = 2 + sign * 2 * moebius / totient,
                   .copies = copies_of(order, chain)});
  };
  const u64 whole = order_of_modes(chain);
  for (u64 d = 1; d * d <= whole; ++d) {
    if (whole % d == 0) add(d);
    if (whole % d == 0 && d * d < whole) add(whole / d);
  }
  std::ranges::sort(all, {}, &Roots::order);
  return all;
}

// The orbits of one pair of orders: d, e and g above.
struct Block {
  Roots few, many, shared;

  Index orbits() const { return shared.modes; }
  // The modes of `many` that one orbit pairs with each mode of `few`.
  Index partners() const { return many.modes / shared.modes; }
  Index orbit_size() const { return few.modes * partners(); }
  // An orbit meets all its modes equally often, and a geometric mean is at most the arithmetic.
  Index primes() const {
    const double bits = orbit_size() * std::log2(few.mean_mode + many.mean_mode);
    return PrimeJob{.count_bits = bits, .prime_bits = kModePrimeBits}.primes();
  }
};

std::vector<Block> blocks_of(const Chain& few, const Chain& many) {
  const std::vector<Roots> firsts = roots_of(few);
  const std::vector<Roots> seconds = roots_of(many);
  std::vector<Block> blocks;
  for (const Roots& a : firsts)
    for (const Roots& b : seconds) {
      if (a.copies == 0 || b.copies == 0) continue;
      const u64 gcd = std::gcd(a.order, b.order);
      const Roots& shared = *std::ranges::lower_bound(firsts, gcd, {}, &Roots::order);
      blocks.push_back({.few = a, .many = b, .shared = shared});
    }
  return blocks;
}

Index primes_for(const std::vector<Block>& blocks) {
  Index most = 1;
  for (const Block& block : blocks) most = std::max(most, block.primes());
  return round_up(most, kPrimesAtOnce);
}

// The least common multiple of the chains' orders. Infinite past the limit.
double common_order(const Chain& few, const Chain& many) {
  const u64 a = order_of_modes(few), b = order_of_modes(many);
  const u64 unshared = a / std::gcd(a, b);
  const double order = static_cast<double>(unshared) * b;
  return order > kLargestOrder ? HUGE_VAL : order;
}

class Orbits {
 public:
  Orbits(const Chain& few, const Chain& many, Context& context)
      : context_(context),
        few_order_(order_of_modes(few)),
        many_order_(order_of_modes(many)),
        blocks_(blocks_of(few, many)) {
    Primes supply(kModePrimeBits, common_order(few, many));
    tables_.primes = supply.next(primes_for(blocks_), context);
    // Unless both sides use powers of one root, a slope means another orbit for each prime.
    const RootsOfUnity roots(common_order(few, many));
    const std::span<const u64> primes = tables_.primes;
    tables_.few = tabulate_modes(few, roots, primes, context.vector_bits());
    tables_.many = tabulate_modes(many, roots, primes, context.vector_bits());
    for (const Block& block : blocks_) {
      for (const Roots& each : {block.few, block.many, block.shared}) list_units(each.order);
      remainders_.try_emplace(block.primes(), primes.first(block.primes()), context);
    }
  }

  mpz_class product() {
    std::vector<std::pair<const Block*, Index>> tasks;
    double work = 0;
    for (const Block& block : blocks_) {
      work += 1.0 * block.orbits() * block.orbit_size() * block.primes();
      for (Index first = 0; first < block.orbits(); first += kOrbitsPerTask)
        tasks.emplace_back(&block, first);
    }
    context_.expect(work);
    return shared_product(
        std::ssize(tasks), [&](Index i) { return multiply(*tasks[i].first, tasks[i].second); },
        context_);
  }

 private:
  // The exponents a for which w^a has the same order as w.
  void list_units(u64 order) {
    std::vector<u32>& units = units_[order];
    if (!units.empty()) return;
    for (u64 a = 0; a <= order / 2; ++a)
      if (std::gcd(a, order) == 1) units.push_back(a);
  }

  // A row for the orbit of each slope. The tables go by powers of the chain's own root z, and a
  // root of a lower order is z to the power of a step.
  ModePairs pairs_of(const Block& block, std::span<const u32> slopes) const {
    const u64 shared = block.shared.order;
    const u64 few_step = few_order_ / block.few.order;
    const u64 many_step = many_order_ / block.many.order;
    const auto up_to_sign = [&](u64 n) { return std::min(n % shared, shared - n % shared); };

    // Sort the exponents b by their class modulo g, so that each a can look up those of s a.
    Grid<u32> partners(shared / 2 + 1, block.partners());
    std::vector<Index> found(partners.rows());
    for (const u64 b : units_.at(block.many.order)) {
      const u64 row = up_to_sign(b);
      partners(row, found[row]++) = b * many_step;
    }

    ModePairs pairs(std::ssize(slopes), 2 * block.orbit_size());
    auto out = pairs.values().begin();
    for (const u64 slope : slopes)
      for (const u64 a : units_.at(block.few.order))
        for (const u32 partner : partners.row(up_to_sign(slope * a))) {
          *out++ = a * few_step;
          *out++ = partner;
        }
    return pairs;
  }

  // One task: the product of the block's orbits from `first` on, each as often as it occurs.
  mpz_class multiply(const Block& block, Index first) const {
    const Index count = std::min(kOrbitsPerTask, block.orbits() - first);
    const ModePairs pairs =
        pairs_of(block, std::span(units_.at(block.shared.order)).subspan(first, count));
    const Grid<u64> residues =
        products_of_sums(tables_, pairs, block.primes(), context_.vector_bits());
    const Remainders& remainders = remainders_.at(block.primes());
    std::vector<mpz_class> factors(count);
    for (Index i = 0; i < count; ++i) factors[i] = remainders.combine(residues.row(i));
    mpz_class product = product_of(factors, context_);
    mpz_pow_ui(product.get_mpz_t(), product.get_mpz_t(),
               static_cast<u64>(block.few.copies) * block.many.copies);
    context_.advance(1.0 * count * block.orbit_size() * block.primes());
    return product;
  }

  Context& context_;
  u64 few_order_, many_order_;
  std::vector<Block> blocks_;
  ModeTables tables_;
  std::map<u64, std::vector<u32>> units_;   // by order, up to half of it
  std::map<Index, Remainders> remainders_;  // by the number of primes
};

}  // namespace

Cost cost_by_orbits(const Chain& few, const Chain& many, const Context& context) {
  constexpr double kSecondsPerPrime = 5e-6;  // to find it and its root of unity
  constexpr double kSecondsPerTableEntry = 6e-9;
  constexpr double kSecondsPerBlock = 3e-6;
  constexpr double kSecondsPerProduct = 3e-10;  // of one pair modulo one prime, in a vector's lane
  constexpr double kProductsToListAPair = 24;   // with the lanes that a last batch leaves idle
  // Remaindering is prepared once for each number of primes, and priced by its square.
  constexpr double kSecondsToPrepare = 1e-8;
  constexpr double kBytesToPrepare = 6;

  if (std::isinf(common_order(few, many))) return {HUGE_VAL, HUGE_VAL};
  const std::vector<Block> blocks = blocks_of(few, many);
  const double entries = 0.5 * primes_for(blocks) * (order_of_modes(few) + order_of_modes(many));
  Cost cost{kSecondsPerPrime * primes_for(blocks) + kSecondsPerTableEntry * entries,
            sizeof(double) * entries};
  std::set<Index> prepared;
  for (const Block& block : blocks) {
    const double primes = block.primes();
    const double threads =
        std::min<Index>(context.threads(), ceil_div(block.orbits(), kOrbitsPerTask));
    cost.seconds += kSecondsPerBlock + kSecondsPerProduct * block.orbits() * block.orbit_size() *
                                           (primes + kProductsToListAPair) / threads;
    if (prepared.insert(block.primes()).second) {
      cost.seconds += kSecondsToPrepare * primes * primes;
      cost.bytes += kBytesToPrepare * primes * primes;
    }
  }
  return cost;
}

mpz_class product_by_orbits(const Chain& few, const Chain& many, Context& context) {
  return Orbits(few, many, context).product();
}

}  // namespace gridtally::dimer
