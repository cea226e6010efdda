// Dense elimination of the reduced system, modulo a power of a prime p.
//
// Not every residue can be divided by, so the pivot is always an entry with the fewest factors of
// p: units while there are any, then multiples of p, and so on. It then divides all that is left,
// and can be scaled to a plain power of p. Modulo 8 the result may be
//
//     1 * * * | *
//     . 2 * * | *      the stars in this row are even, but for the last
//     . . . . | *
//     . . . . | *
//
// An equation with the pivot 2 has two solutions for its unknown, or none, and an unknown without a
// pivot has all 8. So each unknown has a number of choices, its order, and those make up the
// kernel.
//
// Time: n^3 / 3 products for n unknowns, in vectors. Memory: 4 n^2 bytes.
#include "family/lightsout/system.hpp"

#include "engine/eliminate/ring.hpp"

namespace gridtally::lightsout {
namespace {

// The equations are: each row times the unknowns, plus its constant, is 0.
struct Echelon {
  explicit Echelon(Index unknowns)
      : rows(unknowns, round_up(unknowns + 1, eliminate::kPad)), size(unknowns), unknown_at(size) {
    std::iota(unknown_at.begin(), unknown_at.end(), 0);
  }

  Grid<u32> rows;  // the constants are column `size`
  Index size;
  Index rank = 0;
  std::vector<Index> unknown_at;  // by column, since pivoting exchanges them

  // Takes a choice for each column, below its order, and leaves the value of each unknown. False if
  // there is no solution.
  bool substitute(Unknowns& values, bool with_constants, const Residues& ring) const {
    for (Index i = rank - 1; i >= 0; --i) {
      u64 sum = with_constants ? rows(i, size) : 0;
      for (Index j = i + 1; j < size; ++j) sum += u64{rows(i, j)} * values[j];
      const u64 wanted = ring.negate(sum % ring.modulus());
      const u32 pivot = rows(i, i);
      if (wanted % pivot != 0) return false;
      values[i] = (wanted / pivot + values[i] * (ring.modulus() / pivot)) % ring.modulus();
    }
    Unknowns unshuffled(size);
    for (Index j = 0; j < size; ++j) unshuffled[unknown_at[j]] = values[j];
    values = std::move(unshuffled);
    return true;
  }

  // Moves an entry to where the next pivot belongs.
  void bring_to_corner(Index i, Index j) {
    if (i != rank) std::ranges::swap_ranges(rows.row(i), rows.row(rank));
    for (Index k = 0; k < size; ++k) std::swap(rows(k, j), rows(k, rank));
    std::swap(unknown_at[j], unknown_at[rank]);
  }

  // The entry in the corner is `power` times a unit. Scales it to `power`, and clears those below.
  void pivot_on_corner(u64 power, const eliminate::Ring<u32>& ring, Context& context) {
    constexpr Index kKernelRows = 8;  // the widest kernel takes so many rows at once
    const Index top = rank++;
    const u64 inverse = ring.inverse(rows(top, top) / power);
    for (Index k = top; k <= size; ++k) rows(top, k) = ring.multiply(rows(top, k), inverse);
    std::vector<u32> multiples(size - rank);
    for (Index k = rank; k < size; ++k) multiples[k - rank] = ring.times_r(rows(k, top) / power);
    // The kernel writes whole vectors, so it starts at a multiple of the padding. All is 0 there.
    const Index from = top / eliminate::kPad * eliminate::kPad;
    context.for_ranges(size - rank, kKernelRows * rows_per_task(size), [&](Index begin, Index end) {
      ring.subtract_products({.target = &rows(rank + begin, from),
                              .target_stride = rows.columns(),
                              .rows = end - begin,
                              .columns = size + 1 - from,
                              .factor = &multiples[begin],
                              .source = &rows(top, from),
                              .depth = 1});
    });
  }
};

// One pass over the rows for each power is enough: a row that has only multiples of the next power
// gets only such multiples added to it.
void triangulate(Echelon& echelon, const PrimePower& modulus, Context& context) {
  const eliminate::Ring<u32> ring(modulus, context.vector_bits());
  context.expect(echelon.size);
  for (u64 power = 1; power < modulus.value; power *= modulus.prime) {
    const u32 next_power = power * modulus.prime;
    for (Index i = echelon.rank; i < echelon.size; ++i) {
      Index j = echelon.rank;
      while (j < echelon.size && echelon.rows(i, j) % next_power == 0) ++j;
      if (j == echelon.size) continue;
      echelon.bring_to_corner(i, j);
      echelon.pivot_on_corner(power, ring, context);
      context.advance(1);
    }
  }
}

}  // namespace

Cost system_cost(const Reduction& reduction, int states) {
  // For n unknowns, the seconds over n^3 and the bytes over n^2. Two states pack into bits.
  constexpr Cost kBinary{.seconds = 1e-12, .bytes = 0.5};
  constexpr Cost kModular{.seconds = 1e-10, .bytes = 4};
  Cost cost;
  const double size = reduction.size();
  for (const PrimePower& power : factor(states)) {
    const Cost& unit = power.value == 2 ? kBinary : kModular;
    cost.seconds += reduction.seconds_for_columns(power.value) + unit.seconds * std::pow(size, 3);
    cost.bytes += size * size * unit.bytes;
  }
  return cost;
}

Solved solve_system(const Reduction& reduction, const PrimePower& modulus, Context& context) {
  if (modulus.value == 2) return solve_binary_system(reduction, context);
  const Index size = reduction.size();
  const auto echelon = std::make_shared<Echelon>(size);
  const auto set_column = [&](Index j, std::span<const u32> column) {
    for (Index i = 0; i < size; ++i) echelon->rows(i, j) = column[i];
  };
  reduction.for_each_column(modulus.value, context, set_column);
  set_column(size, reduction.residuals(Unknowns(size), modulus.value, /*lit=*/true, nullptr));
  triangulate(*echelon, modulus, context);

  const Residues ring(modulus.value);
  Solved solved;
  Unknowns values(size);
  bool consistent = echelon->substitute(values, /*with_constants=*/true, ring);
  for (Index i = 0; i < size; ++i) {
    if (i >= echelon->rank) consistent &= echelon->rows(i, size) == 0;
    if (const u32 order = i < echelon->rank ? echelon->rows(i, i) : modulus.value; order > 1)
      solved.orders.push_back(order);
  }
  if (consistent) solved.particular = std::move(values);
  solved.kernel_element = [echelon, ring](std::span<const u32> times) {
    Unknowns element(echelon->size);
    // The columns whose order is above 1 come last.
    std::ranges::copy(times, element.end() - std::ssize(times));
    echelon->substitute(element, /*with_constants=*/false, ring);
    return element;
  };
  return solved;
}

}  // namespace gridtally::lightsout
