#include "arith/primes.hpp"

#include "arith/combine.hpp"
#include "arith/modular.hpp"

#include <cmath>
#include <numeric>

namespace gridtally {

namespace {

template <u64... kPrimes>
bool is_coprime_to(u64 n) {
  return ((n % kPrimes != 0) && ...);
}

}  // namespace

Primes::Primes(int bits, u64 step)
    : step_(std::lcm(step, u64{2})), candidate_(((u64{1} << bits) - 2) / step_ * step_ + 1) {}

u64 Primes::next() {
  while (true)
    if (const u64 n = next_likely(); is_prime(n)) return n;
}

u64 Primes::next_likely() {
  while (candidate_ > std::max<u64>(step_, 100))
    if (const u64 n = std::exchange(candidate_, candidate_ - step_);
        is_coprime_to<3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47>(n))
      return n;
  throw OverLimit("the count is too large for the primes at hand; --mod would help");
}

double PrimeJob::primes() const { return std::ceil((count_bits + 1) / (prime_bits - 0.01)); }

Index PrimeJob::at_once(const Context& context) const {
  // A large unit keeps all threads busy by itself.
  constexpr double kLargeUnit = 32 << 20;
  if (bytes_each > kLargeUnit) return 1;
  Index lanes = static_cast<Index>(std::min<double>(primes(), context.threads()));
  while (lanes > 1 && !context.has_room(bytes_each * lanes)) --lanes;
  return lanes;
}

mpz_class count_by_primes(const PrimeJob& job, const CountModulo& count, Context& context) {
  Primes supply(job.prime_bits, job.prime_step);
  std::vector<u64> primes, residues;
  double bits = 0;  // of the primes finished or in hand
  std::mutex mutex;
  std::atomic<bool> failed = false;
  const auto take = [&]() -> u64 {
    const std::lock_guard lock(mutex);
    if (failed || bits > job.count_bits + 1) return 0;
    const u64 prime = supply.next_likely();
    bits += std::log2(prime);
    return prime;
  };
  context.for_each(job.at_once(context), [&](Index) {
    try {
      while (const u64 prime = take()) {
        context.check();
        const auto residue = is_prime(prime) ? count(prime) : std::nullopt;
        const std::lock_guard lock(mutex);
        if (residue) {
          primes.push_back(prime);
          residues.push_back(*residue);
        } else {
          bits -= std::log2(prime);
        }
      }
    } catch (...) {
      failed = true;
      throw;
    }
  });
  return combine_residues(primes, residues, context);
}

u64 count_by_prime_powers(u64 modulus, const std::function<u64(const PrimePower&)>& count) {
  u64 value = 0, known = 1;
  for (const PrimePower& power : factor(modulus)) {
    const Residues ring(power.value);
    const u64 missing = ring.subtract(count(power), value % power.value);
    value += known * ring.multiply(missing, ring.inverse(known % power.value));
    known *= power.value;
  }
  return value;
}

}  // namespace gridtally
