#include "arith/primes.hpp"

#include "support.hpp"

namespace gridtally::test {

TEST(Primes, MatchGmp) {
  std::vector<u64> numbers{3215031751, 3825123056546413051, 407521, 299210837,
                           INT64_MAX};  // pseudoprimes, and factors of the bases
  Random random(1);
  for (u64 i = 0; i < 20000; ++i) numbers.insert(numbers.end(), {i, random.next() >> (1 + i % 40)});
  for (const u64 n : numbers)
    ASSERT_EQ(is_prime(n), mpz_probab_prime_p(mpz_class(n).get_mpz_t(), 25) != 0) << n;
}

RC_GTEST_PROP(Primes, FactorsMultiplyBack, ()) {
  u64 n = any_in(0, 1) == 0 ? any_modulus() : any_in(1, INT64_MAX - 1);
  for (const PrimePower& power : factor(n)) {
    RC_ASSERT(is_prime(power.prime) && n % power.value == 0 && n / power.value % power.prime != 0);
    n /= power.value;
  }
  RC_ASSERT(n == 1U);
}

}  // namespace gridtally::test
