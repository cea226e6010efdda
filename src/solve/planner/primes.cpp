#include "solve/planner/primes.hpp"

#include "arith/modular.hpp"
#include "arith/primes.hpp"
#include "arith/remainders.hpp"
#include "model/steps.hpp"
#include "run/snapshot/pinned.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace gridtally::cover {
namespace {

constexpr int kSweptPrimeBits = 62;

// An option, for the bound below.
struct Branch {
  double weight_bits = 0;
  double once = 0;  // its items of the range 1..1
};

std::vector<Branch> branches_of(const Cover& cover) {
  std::vector<Branch> branches(cover.options.size());
  for (u32 option = 0; option < branches.size(); ++option) {
    const mpz_class* const weight = cover.weight(option);
    if (weight != nullptr && *weight > 1) branches[option].weight_bits = bit_length(*weight - 1);
    for (const u32 item : cover.options[option])
      branches[option].once += cover.items[item].is_exactly_once() ? 1 : 0;
  }
  return branches;
}

// A solution is a path through a tree of decisions, and meets each of the n items of range 1..1
// once. Let an option count as its weight times 2^-rate for each of those that it has. If the
// branches of each step sum to at most z, then by Kraft's inequality the solutions weigh at most
// 2^(rate n) times the product of the z. An item that is met already leaves one branch.
double bound_at_rate(const Cover& cover, const Steps& steps, std::span<const Branch> branches,
                     double rate) {
  double bits = rate * std::ranges::count_if(cover.items, &Range::is_exactly_once);
  for (Index step = 0; step < steps.size(); ++step) {
    const auto bits_of = [&](u32 option) {
      return branches[option].weight_bits - rate * branches[option].once;
    };
    double top = 0;  // taken out of the sum, so that it cannot overflow
    for (const u32 option : steps.options[step]) top = std::max(top, bits_of(option));
    double sum = cover.items[steps.lead[step]].is_exactly_once() ? 0 : std::exp2(-top);
    for (const u32 option : steps.options[step]) sum += std::exp2(bits_of(option) - top);
    bits += std::max(0.0, top + std::log2(sum));
  }
  return bits;
}

}  // namespace

double bound_on_bits(const Cover& cover, const Order& order) {
  constexpr double kFirstRate = 0.02, kStride = 1.25, kHighestRate = 1e9;
  const Steps steps(cover, order);
  const std::vector<Branch> branches = branches_of(cover);
  double bits = bound_at_rate(cover, steps, branches, 0);
  // The bound is convex in the rate.
  for (double rate = kFirstRate;; rate *= kStride) {
    const double fewer = bound_at_rate(cover, steps, branches, rate);
    if (fewer >= bits) break;
    bits = fewer;
    if (bits < 1 || rate > kHighestRate) break;
  }
  return bits;
}

Index primes_for(const Cover& cover, const Order& order) {
  constexpr double kMostPrimes = 1e9;
  const double bits = bound_on_bits(cover, order);
  // Each prime has nearly a bit to spare, which is far more than rounding takes.
  return 1 + static_cast<Index>(std::min(bits / (kSweptPrimeBits - 1), kMostPrimes));
}

Tally tally_by_primes(Index primes, const std::function<Tally(u64 prime)>& tally_modulo,
                      Context& context) {
  const std::vector<u64> moduli = Primes(kSweptPrimeBits).next(primes, context);
  std::map<i64, std::vector<u64>> residues;
  for (std::size_t i = 0; i < moduli.size(); ++i) {
    const auto work = [&] { return tally_modulo(moduli[i]); };
    for (const auto& [key, count] : tally_once(pinned::prime(moduli[i]), context, work))
      residues.try_emplace(key, moduli.size()).first->second[i] = residue(count, moduli[i]);
  }
  const Remainders remainders(moduli, context);
  Tally tally;
  for (const auto& [key, own] : residues) tally[key] = remainders.combine(own);
  return tally;
}

}  // namespace gridtally::cover
