// Between the margins, each slice maps the counts of the frontier's states by one matrix T. Let v
// be those counts at the first margin. If p(T) v = 0 for a polynomial p, then all later vectors
// obey p, and so does the count of every long model, which is linear in one of them.
//
// Such a p is guessed from a random weighting of the states, and then checked on every state, in
// whole numbers. Its degree is often far below the number of states, which is the plain bound.
//
// Time: three sweeps, of twice as many slices as that degree at most.
#include "engine/sweep/periodic.hpp"

#include "arith/modular.hpp"
#include "arith/random.hpp"
#include "arith/recurrence.hpp"
#include "base/invariant.hpp"
#include "engine/sweep/mapping.hpp"

#include <map>

namespace gridtally::sweep {
namespace {

// A sequence that has obeyed a recurrence for so many further terms is taken to go on doing so.
constexpr Index kSpareTerms = 8;
// With more, it would take hours to learn that the order is past its limit.
constexpr Index kMostStates = 1 << 16;

Index steps_of_a_slice(const Periodic& family) {
  return family.model_of(2 * family.margin + 1).rule->steps -
         family.model_of(2 * family.margin).rule->steps;
}

// The vectors v, T v, T^2 v and so on.
class Slices {
 public:
  Slices(const Periodic& family, Index slices, Modulus mod, Context& context)
      : model_(family.model_of(slices + 2 * family.margin)),
        steps_each_(steps_of_a_slice(family)),
        next_(family.margin * steps_each_),
        sweep_(*model_.rule, mod, context) {}

  // Calls visit(key, count) for each state of the next vector.
  template <class Visit>
  void take_next(Visit visit) {
    while (sweep_.position() < next_) sweep_.step();
    next_ += steps_each_;
    const Layer& layer = sweep_.layer();
    if (layer.states() > kMostStates)
      fail<OverLimit>(
          "a recurrence is limited to strips with {} states; a narrower board would help",
          kMostStates);
    for (const Chunk& chunk : layer.chunks)
      for (Index i = 0; i < chunk.size; ++i)
        visit(std::span<const u64>(&chunk.data[i * layer.words], layer.words),
              layer.count(chunk, i));
  }

  mpz_class weigh_next(u64 seed) {
    mpz_class sum = 0;
    take_next([&](std::span<const u64> key, const mpz_class& count) {
      u64 weight = seed;
      for (const u64 word : key) weight = scramble(weight + word + 1);
      sum += count * (weight >> 32);
    });
    return sum;
  }

 private:
  Model model_;
  Index steps_each_;
  Index next_;
  Sweep sweep_;
};

// From the vectors modulo a prime.
Index likely_degree(const Periodic& family, Index most_order, u64 seed, Context& context) {
  constexpr u64 kPrime = (u64{1} << 61) - 1;
  constexpr Index kFirstSlices = 64, kGrowth = 5;
  const Index most_slices = 2 * most_order + kSpareTerms;
  for (Index room = kFirstSlices;; room = std::min(kGrowth * room, most_slices)) {
    Slices slices(family, room, kPrime, context);
    std::vector<u64> sums;
    for (Index wanted = 2 * kSpareTerms; std::ssize(sums) < room; wanted += wanted / 4) {
      while (std::ssize(sums) < std::min(wanted, room))
        sums.push_back(residue(slices.weigh_next(seed), kPrime));
      const Index degree = std::ssize(least_polynomial(sums, kPrime)) - 1;
      if (2 * degree + kSpareTerms <= std::ssize(sums) &&
          obeys(sums, least_polynomial(sums, kPrime), kPrime))
        return degree;
    }
    if (room >= most_slices)
      fail<OverLimit>(
          "the order of the recurrence may be past the limit of {}; a narrower board would help",
          most_order);
  }
}

bool takes_to_zero(const std::vector<mpz_class>& polynomial, const Periodic& family,
                   Context& context) {
  Slices slices(family, std::ssize(polynomial), {}, context);
  std::map<std::vector<u64>, mpz_class> sums;
  std::vector<u64> name;
  for (const mpz_class& coefficient : polynomial)
    slices.take_next([&](std::span<const u64> key, const mpz_class& count) {
      name.assign(key.begin(), key.end());
      sums[name] += coefficient * count;
    });
  return std::ranges::all_of(sums, [](const auto& entry) { return entry.second == 0; });
}

}  // namespace

Index proven_order(const Periodic& family, Context& context, Index most_order) {
  constexpr u64 kTries = 3;  // one fails about once in 2^32
  for (u64 seed = 0; seed < kTries; ++seed) {
    const Index terms = 2 * likely_degree(family, most_order, seed, context) + kSpareTerms;
    Slices slices(family, terms, {}, context);
    std::vector<mpz_class> sums(terms);
    context.expect(terms);
    for (mpz_class& sum : sums) {
      sum = slices.weigh_next(seed);
      context.advance(1);
    }
    const std::vector<mpz_class> polynomial = least_polynomial(sums, context);
    if (takes_to_zero(polynomial, family, context))
      return std::ssize(polynomial) + 2 * family.margin;
  }
  throw VerifyFailed("the slices of the strip do not repeat");
}

LongCounts::LongCounts(const Periodic& family, Index longest, Modulus mod, Context& context)
    : context_(context),
      mod_(mod),
      long_(family.model_of(longest)),
      short_(family.model_of(shortest(family))),
      steps_each_(steps_of_a_slice(family)),
      slices_of_ending_(shortest(family) - family.margin),
      sweep_(*long_.rule, mod, context) {
  Schedule schedule(*short_.rule, context);
  while (schedule.position() < family.margin * steps_each_) schedule.skip();
  first_slots_ = schedule.slots();
  while (schedule.position() < short_.rule->steps) ending_.push_back(schedule.next(false));
  last_slots_ = schedule.slots();
}

mpz_class LongCounts::count(Index length) {
  using Slot = Schedule::Slot;
  while (sweep_.position() < (length - slices_of_ending_) * steps_each_) sweep_.step();
  ensure(std::ranges::equal(sweep_.slots(), first_slots_, {}, &Slot::place, &Slot::place),
         "the slices of a strip have the same keys");
  Layer layer = sweep_.layer().copy();
  const StepOptions options{.mod = mod_, .other_bytes = sweep_.layer().bytes()};
  const Automaton* const automaton = short_.rule->automaton;
  for (Index step = short_.rule->steps - std::ssize(ending_); const Step& moves : ending_)
    layer = automaton == nullptr
                ? advance(layer, moves, options, context_)
                : advance_by_mapping(layer, *automaton, step++, options, context_, nullptr);
  mpz_class total = 0;
  for (const Outcome& outcome : outcomes_in(layer, *short_.rule, last_slots_))
    if (short_.accepts(outcome)) total += outcome.count;
  return reduced(total, mod_);
}

}  // namespace gridtally::sweep
