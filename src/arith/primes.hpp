// Exact counts from counts modulo primes.
#pragma once

#include "arith/flint.hpp"
#include "run/context.hpp"

#include <gmpxx.h>

#include <deque>
#include <optional>

namespace gridtally {

// The primes below 2^bits that are 1 modulo `step`, from the top down.
class Primes {
 public:
  explicit Primes(int bits, u64 step = 1);
  u64 next();
  std::vector<u64> next(Index count, Context& context);

 private:
  u64 next_likely();

  std::deque<u64> tested_;
  u64 step_;
  u64 candidate_;
};

class RootsOfUnity {
 public:
  explicit RootsOfUnity(u64 whole) : whole_(whole), factors_(factor(whole)) {}
  // z + 1/z for a z of exactly `order`, which divides the whole one, modulo a prime that is 1
  // modulo the whole. For one prime, all such z are powers of the same root.
  u64 plus_inverse(u64 order, u64 prime) const;

 private:
  u64 whole_;
  std::vector<PrimePower> factors_;
};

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

// A count modulo any number, from its residues modulo that number's prime powers.
u64 count_by_prime_powers(u64 modulus, const std::function<u64(const PrimePower&)>& count,
                          Context& context);

}  // namespace gridtally
