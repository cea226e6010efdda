// The count is the determinant of Kasteleyn's matrix (kasteleyn.hpp). The matrix is as sparse as
// the board, so it is eliminated by nested dissection (src/engine/eliminate), modulo each prime
// power of the modulus, or modulo enough primes to pass Hadamard's bound.
//
// One elimination takes time in proportion to the cells times the short side, and memory to the
// cells. An exact count without weights takes one for every 60 cells.
#include "dimer/planar/determinant.hpp"

#include "base/tuning.hpp"
#include "run/rounds.hpp"

namespace gridtally::dimer {
namespace {

// Only a lone sector may save its state, since a checkpoint has room for one.
template <class Word>
u64 sum_of_sectors(const Kasteleyn& kasteleyn, const Kasteleyn::Block& block,
                   const PrimePower& modulus, Context& context) {
  const eliminate::Ring<Word> ring(modulus, context.vector_bits());
  const bool is_alone = kasteleyn.sectors().size() == 1;
  u64 sum = 0;
  for (const Kasteleyn::Sector sector : kasteleyn.sectors()) {
    const auto factors =
        eliminate::factorise<Word>(block.matrix, kasteleyn.table<Word>(ring, sector), ring,
                                   kasteleyn.goal(), context, is_alone);
    const u64 value = eliminate::determinant(block.matrix, factors, ring, context);
    sum = sector.is_subtracted() ? ring.subtract(sum, value) : ring.add(sum, value);
  }
  if (!is_alone) context.advance(eliminate::work_of(block.matrix));
  return block.negated ? ring.negate(sum) : sum;
}

// Four sectors sum to twice the count, so a power of two is worked with one more.
u64 count_modulo(const Kasteleyn& kasteleyn, const Kasteleyn::Block& block, PrimePower modulus,
                 Context& context) {
  const bool is_doubled = kasteleyn.sectors().size() > 1;
  if (is_doubled && modulus.prime == 2) modulus = {2, modulus.exponent + 1, 2 * modulus.value};
  const u64 sum = fits_narrow_words(modulus.value)
                      ? sum_of_sectors<u32>(kasteleyn, block, modulus, context)
                      : sum_of_sectors<u64>(kasteleyn, block, modulus, context);
  if (!is_doubled) return sum;
  return modulus.prime == 2 ? sum / 2 : Residues(modulus.value).halve(sum);
}

// Twice the largest power of two would not fit a word, so a torus then takes the exact count.
Modulus working_modulus(const Region& region) {
  constexpr u64 kLargestPowerOfTwo = u64{1} << 62;
  return region.wrap == Wrap::kTorus && region.mod == kLargestPowerOfTwo ? Modulus() : region.mod;
}

bool is_plain_plane(const Region& region) {
  return region.board.lattice() == Lattice::kSquare && region.wrap == Wrap::kNone;
}

// The region of a detour on squares in a plane: transposed, and under a row of wall, so that even a
// symmetric board gets another tree.
Region moved(Region region, Context& context) {
  const Cells cells = transposed(cells_of(region.board, context));
  region.weights = region.weights.transposed();
  // The weights move down a row with the board.
  for (Grid<u32>* grid : {&region.weights.horizontal, &region.weights.vertical}) {
    const std::span<u32> places = grid->values();
    std::rotate(places.begin(), places.end() - grid->columns(), places.end());
  }
  Cells lower(1 + cells.rows(), cells.columns());
  std::ranges::copy(cells.values(), &lower(1, 0));
  region.board = Board(std::move(lower));
  region.detour = false;
  return region;
}

}  // namespace

std::optional<Cost> determinant_cost(const Region& region, Context& context) {
  // A modulus past 32-bit lanes is worked without vectors, in words twice as long.
  constexpr double kWideSlowdown = 8;
  constexpr double kWideGrowth = 1.3;
  const auto is_wide = [](u64 modulus) { return modulus >> 31 != 0; };
  if (region.board.lattice() == Lattice::kHex && region.wrap != Wrap::kNone) return {};
  const Cost once = elimination_cost(region);
  // Primes at work together share the matrix, which is two thirds of the memory.
  const PrimeJob job{.count_bits = rough_bits(region),
                     .prime_bits = kMatrixPrimeBits,
                     .bytes_each = once.bytes / 3};
  const Modulus mod = working_modulus(region);
  if (!mod)
    return Cost{once.seconds * job.primes() / context.threads(),
                once.bytes + job.bytes_each * (job.at_once(context) - 1)};
  double passes = 0;
  for (const PrimePower& power : factor(*mod)) passes += is_wide(power.value) ? kWideSlowdown : 1;
  return Cost{once.seconds * passes / context.threads(),
              once.bytes * (is_wide(*mod) ? kWideGrowth : 1)};
}

mpz_class count_by_determinant(const Region& region, Context& context) {
  if (region.detour && is_plain_plane(region))
    return count_by_determinant(moved(region, context), context);
  const Kasteleyn kasteleyn(region, context);
  const Kasteleyn::Block block = kasteleyn.block(kasteleyn.whole(), {}, false, context);
  if (block.matrix.rows.size() != block.matrix.columns.size()) return 0;
  const Modulus mod = working_modulus(region);
  if (!mod) return reduced(count_block(kasteleyn, block, context), region.mod);

  context.expect(eliminate::work_of(block.matrix) * factor(*mod).size());
  return count_by_prime_powers(
      *mod, [&](const PrimePower& power) { return count_modulo(kasteleyn, block, power, context); },
      context);
}

mpz_class count_block(const Kasteleyn& kasteleyn, const Kasteleyn::Block& block, Context& context) {
  // For one prime. These only decide how many primes are worked on at once.
  constexpr double kBytesPerEntry = 8;
  constexpr double kSecondsPerEntry = 3e-7;
  const double entries = block.matrix.entries.size();
  const PrimeJob job{.count_bits = block.bits,
                     .prime_bits = kMatrixPrimeBits,
                     .bytes_each = kBytesPerEntry * entries,
                     .seconds_each = kSecondsPerEntry * entries};
  context.expect(eliminate::work_of(block.matrix) * job.primes());
  return count_by_primes(
      job,
      [&](u64 prime) {
        return count_modulo(kasteleyn, block, {prime, 1, prime}, context);
      },
      context);
}

}  // namespace gridtally::dimer
