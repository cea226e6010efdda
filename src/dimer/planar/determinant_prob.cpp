// A domino's probability is its entry of the matrix times the mirrored entry of the inverse.
// Doubles lose every digit of that near frozen corners, so the tilings through each domino are
// counted modulo primes whose product P just passes twice the total Z. By the Chinese remainder
// theorem, count / P is a sum of fractions modulo 1, which 128 bits of fixed point hold with room
// to spare.
//
// Each prime takes an elimination that keeps its factors, and a pass back through them for the
// entries of the inverse. So the time is a few times that of the exact count. Fixed point holds a
// sum for each domino; exact fractions hold a residue for each domino and prime.
#include "arith/primes.hpp"
#include "arith/remainders.hpp"
#include "dimer/planar/determinant.hpp"
#include "engine/eliminate/solve.hpp"

namespace gridtally::dimer {
namespace {

struct Basis {
  std::vector<u64> primes;
  mpz_class product = 1;
};

// A prime that divides the total is passed over, since the matrix has no inverse modulo it.
Basis primes_past_twice(const mpz_class& total) {
  Basis basis;
  for (Primes supply(kMatrixPrimeBits); basis.product <= 2 * total;)
    if (const u64 prime = supply.next(); residue(total, prime) != 0) {
      basis.primes.push_back(prime);
      basis.product *= prime;
    }
  return basis;
}

using PrimeRing = eliminate::Ring<u32>;

// A singular matrix has no inverse, but its cofactors still count tilings. Unless they are all 0,
// each is one constant times the values of the two null vectors at its row and its column. Adding 1
// to an entry makes the determinant that entry's cofactor, which gives the constant.
std::vector<u32> cofactors_if_singular(eliminate::Matrix matrix, std::vector<u32> table,
                                       const PrimeRing& ring, Context& context) {
  std::vector<u32> cofactors(matrix.entries.size());
  const auto factors =
      eliminate::factorise<u32>(matrix, table, ring, eliminate::Goal::kSolve, context);
  const eliminate::Solver<u32> solver(matrix, factors, ring, context);
  const auto loose_columns = solver.loose_columns();
  if (loose_columns.size() != 1) return cofactors;

  // Nearly every right side shows the loose row.
  std::vector<u64> by_row(matrix.rows.size()), by_column(matrix.columns.size());
  std::vector<eliminate::Solver<u32>::Loose> loose_rows;
  for (Random random(0); loose_rows.empty(); loose_rows = solver.solve(by_row).violated)
    for (u64& value : by_row) value = random.below(ring.modulus());
  std::ranges::fill(by_row, 0);
  for (const auto& [row, value] : solver.cokernel_vector(loose_rows[0])) by_row[row] = value;
  for (const auto& [column, value] : solver.kernel_vector(loose_columns[0]))
    by_column[column] = value;
  std::ranges::transform(matrix.entries, cofactors.begin(), [&](const eliminate::Entry& entry) {
    return ring.multiply(by_row[entry.row], by_column[entry.column]);
  });

  const auto largest = std::ranges::max_element(cofactors);
  if (*largest == 0) return cofactors;
  u32& value = matrix.entries[largest - cofactors.begin()].value;
  table.push_back(ring.add(table[value], 1));
  value = table.size() - 1;
  const auto changed =
      eliminate::factorise<u32>(matrix, table, ring, eliminate::Goal::kDeterminant, context);
  const u64 constant =
      ring.multiply(eliminate::determinant(matrix, changed, ring, context), ring.inverse(*largest));
  for (u32& cofactor : cofactors) cofactor = ring.multiply(cofactor, constant);
  return cofactors;
}

// For each entry, `scale` times its probability. The sectors weigh as their determinants do.
std::vector<u32> scaled_shares(const Kasteleyn& kasteleyn, const eliminate::Matrix& matrix,
                               u64 prime, u64 scale, Context& context) {
  const PrimeRing ring({prime, 1, prime}, context.vector_bits());
  std::vector<u32> shares(matrix.entries.size());
  u64 total = 0;
  for (const Kasteleyn::Sector sector : kasteleyn.sectors()) {
    std::vector<u32> table = kasteleyn.table<u32>(ring, sector);
    const auto factors =
        eliminate::factorise<u32>(matrix, table, ring, eliminate::Goal::kInverse, context);
    const std::vector<u32> mirrored =
        factors.singular ? cofactors_if_singular(matrix, table, ring, context)
                         : eliminate::inverse_entries(matrix, factors, ring, context);
    u64 weight = factors.singular ? 1 : eliminate::determinant(matrix, factors, ring, context);
    if (sector.is_subtracted()) weight = ring.negate(weight);
    if (!factors.singular) total = ring.add(total, weight);
    for (u32& value : table) value = ring.multiply(value, weight);
    for (std::size_t e = 0; e < shares.size(); ++e)
      shares[e] = ring.add(shares[e], ring.multiply(mirrored[e], table[matrix.entries[e].value]));
  }
  if (total == 0)
    throw VerifyFailed("the matrix is singular modulo a prime that does not divide the count");
  const u64 factor = ring.multiply(scale, ring.inverse(total));
  for (u32& share : shares) share = ring.multiply(share, factor);
  context.advance(1);
  return shares;
}

// Let share(p) be count / (P/p), modulo p. Then count / P is the sum of share(p) / p, modulo 1. A
// 128-bit word stands for a fraction of 1, so its overflow drops the whole part.
std::vector<double> in_fixed_point(const Kasteleyn& kasteleyn, const eliminate::Matrix& matrix,
                                   const mpz_class& total, Context& context) {
  const Basis basis = primes_past_twice(total);
  context.expect(basis.primes.size());
  std::vector<u128> sums(matrix.entries.size());
  std::mutex mutex;
  context.for_each_in_order(std::ssize(basis.primes), [&](Index i) {
    const u64 prime = basis.primes[i];
    const Residues ring(prime);
    const u64 scale =
        ring.multiply(residue(total, prime), ring.inverse(residue(basis.product / prime, prime)));
    const std::vector<u32> shares = scaled_shares(kasteleyn, matrix, prime, scale, context);
    const u128 unit = ~u128{0} / prime;
    const std::lock_guard lock(mutex);
    for (std::size_t e = 0; e < sums.size(); ++e) sums[e] += unit * shares[e];
  });
  // P / Z, over the 2^128 of the fixed point.
  const long double ratio = approximate((basis.product << 64) / total) * 0x1p-192L;
  std::vector<double> values(sums.size());
  for (std::size_t e = 0; e < sums.size(); ++e) {
    // Rounding is downwards, so a true 0 may have wrapped round. No true sum is above a half.
    const bool wrapped = sums[e] >> 126 == 3;
    values[e] = static_cast<double>(wrapped ? 0 : static_cast<long double>(sums[e]) * ratio);
  }
  return values;
}

std::vector<mpq_class> as_fractions(const Kasteleyn& kasteleyn, const eliminate::Matrix& matrix,
                                    const mpz_class& total, Context& context) {
  const Basis basis = primes_past_twice(total);
  context.expect(basis.primes.size());
  std::vector<std::vector<u32>> counts(basis.primes.size());
  context.for_each_in_order(std::ssize(basis.primes), [&](Index i) {
    const u64 prime = basis.primes[i];
    counts[i] = scaled_shares(kasteleyn, matrix, prime, residue(total, prime), context);
  });
  std::vector<mpq_class> fractions(matrix.entries.size());
  context.expect(fractions.size());
  const Remainders remainders(basis.primes, context);
  constexpr Index kFractionsPerTask = 512;
  context.for_ranges(std::ssize(fractions), kFractionsPerTask, [&](Index begin, Index end) {
    std::vector<u64> residues(counts.size());
    for (Index e = begin; e < end; ++e) {
      for (std::size_t i = 0; i < counts.size(); ++i) residues[i] = counts[i][e];
      fractions[e] = mpq_class(remainders.combine(residues), total);
      fractions[e].canonicalize();
    }
    context.advance(end - begin);
  });
  return fractions;
}

}  // namespace

Cost determinant_prob_cost(const Region& region, bool exact, const Context& context) {
  constexpr double kEliminationsPerPrime = 4;  // the count, the factors, and the pass back
  constexpr double kGrowthWithFactors = 8;     // of an elimination's memory
  // Putting a fraction of b bits together, and in lowest terms, goes as b^1.6.
  constexpr double kFractionExponent = 1.6;
  constexpr double kSecondsPerFractionStep = 1e-10;
  constexpr double kBytesPerFractionBit = 0.4;  // its residues, numerator and denominator
  const Cost once = elimination_cost(region);
  const double bits = rough_bits(region);
  const double dominoes = 2 * area(region.board);
  Cost cost{kEliminationsPerPrime * once.seconds * bits / kMatrixPrimeBits,
            once.bytes * kGrowthWithFactors * context.threads()};
  if (exact) {
    cost.seconds += kSecondsPerFractionStep * dominoes * std::pow(bits, kFractionExponent);
    cost.bytes += dominoes * bits * kBytesPerFractionBit;
  }
  cost.seconds /= context.threads();
  return cost;
}

Shares prob_by_determinant(const Region& region, bool exact, Context& context) {
  const Kasteleyn kasteleyn(region, context);
  Kasteleyn::Block block = kasteleyn.block(kasteleyn.whole(), {}, true, context);
  const mpz_class total = count_block(kasteleyn, block, context);
  Shares shares{std::move(block.dominoes)};
  if (exact)
    shares.fractions = as_fractions(kasteleyn, block.matrix, total, context);
  else
    shares.values = in_fixed_point(kasteleyn, block.matrix, total, context);
  return shares;
}

}  // namespace gridtally::dimer
