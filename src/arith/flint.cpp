#include "arith/flint.hpp"

#include <flint/flint.h>
#include <flint/fmpz.h>
#include <flint/ulong_extras.h>

namespace gridtally {

bool is_prime(u64 n) {
  // FLINT tests numbers below a million against a table that it would build first.
  if (n < 1'000'000) {
    for (u64 d = 2; d * d <= n; ++d)
      if (n % d == 0) return false;
    return n >= 2;
  }
  return n_is_prime(n) != 0;
}

std::vector<PrimePower> factor(u64 n) {
  if (n == 1) return {};
  if (is_prime(n)) return {{n, 1, n}};
  n_factor_t factors;
  n_factor_init(&factors);
  n_factor(&factors, n, 1);
  std::vector<PrimePower> powers;
  powers.reserve(factors.num);
  for (int i = 0; i < factors.num; ++i)
    powers.push_back({factors.p[i], factors.exp[i], n_pow(factors.p[i], factors.exp[i])});
  return powers;
}

struct Remainders::Tables {
  fmpz_comb_t tree;
  fmpz_comb_temp_t scratch;
  fmpz_t result;
};

Remainders::Remainders(std::span<const u64> primes) : tables_(std::make_unique<Tables>()) {
  fmpz_comb_init(tables_->tree, primes.data(), std::ssize(primes));
  fmpz_comb_temp_init(tables_->scratch, tables_->tree);
  fmpz_init(tables_->result);
}

Remainders::~Remainders() {
  fmpz_clear(tables_->result);
  fmpz_comb_temp_clear(tables_->scratch);
  fmpz_comb_clear(tables_->tree);
}

mpz_class Remainders::combine(std::span<const u64> residues, bool is_signed) {
  fmpz_multi_CRT_ui(tables_->result, residues.data(), tables_->tree, tables_->scratch, is_signed);
  mpz_class value;
  fmpz_get_mpz(value.get_mpz_t(), tables_->result);
  return value;
}

}  // namespace gridtally
