// Counts that fall into many equal parts, which threads and ranks share, and a checkpoint holds.
#pragma once

#include "arith/primes.hpp"
#include "run/context.hpp"

#include <optional>

namespace gridtally {

struct PrimeJob {
  double count_bits = 0;  // a proven bound on the size of the count
  int prime_bits = 30;
  u64 prime_step = 1;
  double bytes_each = 0;  // limits how many primes are worked on at once
  // With a checkpoint, a prime that outlasts the interval is worked on alone, and saves its state.
  double seconds_each = 0;

  double primes() const;
  Index at_once(const Context& context) const;
};

// The count modulo a prime, or nothing if that prime will not serve.
using CountModulo = std::function<std::optional<u64>(u64 prime)>;

mpz_class count_by_primes(const PrimeJob& job, const CountModulo& count, Context& context);

// The same for several counts, whose residues come together. They are kNoResidue if the prime will
// not serve.
inline constexpr u64 kNoResidue = UINT64_MAX;
using CountsModulo = std::function<std::vector<u64>(u64 prime)>;

std::vector<mpz_class> counts_by_primes(const PrimeJob& job, Index counts,
                                        const CountsModulo& residues, Context& context);

// A count modulo any number, from its residues modulo that number's prime powers.
u64 count_by_prime_powers(u64 modulus, const std::function<u64(const PrimePower&)>& count,
                          Context& context);

// The product of factor(0) to factor(count - 1), which threads and ranks share out. It is the state
// of the unit in hand, so a checkpoint resumes it.
mpz_class shared_product(Index count, const std::function<mpz_class(Index)>& factor,
                         Context& context);

}  // namespace gridtally
