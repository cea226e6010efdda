// The quotient of two terms converges slowly where the transfer matrix has a second eigenvalue near
// its first, and not at all where every other term is 0. Pade approximants have neither trouble
// (Baker and Graves-Morris, "Pade Approximants", 1996): the shortest recurrence that fits the first
// 2d terms has roots that approach the largest eigenvalues, as in the Lanczos method.
//
// Berlekamp and Massey's algorithm gives those recurrences one after another. It runs in floating
// point, since their exact coefficients have about d^2 times the digits of a term.
#include "arith/growth.hpp"

#include "arith/modular.hpp"
#include "arith/recurrence.hpp"

namespace gridtally {
namespace {

using Floats = std::vector<mpf_class>;

// Each term costs the recurrence a few dozen bits, at worst.
constexpr Index kLeastPrecision = 1024, kBitsPerTerm = 64;
// Of a recurrence's coefficients, when its root is sought.
constexpr int kKeptBits = 256;

class Recurrences {
 public:
  explicit Recurrences(std::span<const mpq_class> terms)
      : precision_(kLeastPrecision + kBitsPerTerm * std::ssize(terms)),
        last_miss_(1, precision_),
        current_{last_miss_},
        earlier_{last_miss_} {
    for (const mpq_class& term : terms) terms_.emplace_back(term, precision_);
  }

  // The denominator of the approximant to the first `size` terms. Sizes must not decrease.
  const Floats& denominator_for(Index size) {
    for (; taken_ < size; ++taken_, ++shift_) {
      mpf_class miss(0, precision_), scale(0, precision_);
      for (Index i = 0; i < std::min(std::ssize(current_), taken_ + 1); ++i) {
        const mpf_class product(current_[i] * terms_[taken_ - i], precision_);
        miss += product;
        scale += abs(product);
      }
      if (abs(miss) > scale >> (precision_ / 2)) mend(miss);
    }
    return current_;
  }

 private:
  void mend(const mpf_class& miss) {
    Floats before = current_;
    const mpf_class factor(miss / last_miss_, precision_);
    current_.resize(std::max(current_.size(), earlier_.size() + shift_), mpf_class(0, precision_));
    for (std::size_t i = 0; i < earlier_.size(); ++i) current_[i + shift_] -= factor * earlier_[i];
    if (2 * order_ > taken_) return;
    order_ = taken_ + 1 - order_;
    earlier_ = std::move(before);
    last_miss_ = miss;
    shift_ = 0;
  }

  Index precision_;
  Floats terms_;
  mpf_class last_miss_;
  Floats current_, earlier_;
  Index taken_ = 0, order_ = 0, shift_ = 1;
};

// With x scaled by 2^shift, the root that is sought lies a little below 1.
double growth_of(const Floats& denominator, Index shift, Workers& workers) {
  std::vector<mpz_class> whole;
  for (Index i = 0; i < std::ssize(denominator); ++i) {
    const Index bits = kKeptBits + 2 * std::ssize(denominator) - shift * i;
    const mpf_class scaled =
        bits >= 0 ? mpf_class(denominator[i] << bits) : mpf_class(denominator[i] >> -bits);
    whole.emplace_back(floor(scaled + 0.5));
  }
  while (whole.back() == 0) whole.pop_back();
  return std::ldexp(growth_constant(whole, workers), static_cast<int>(shift));
}

double bits_in(const mpq_class& value) {
  return static_cast<double>(bit_length(value.get_num()) - bit_length(value.get_den()));
}

}  // namespace

std::optional<double> settled_growth(std::span<const mpq_class> terms, Workers& workers) {
  constexpr double kAgreement = 1e-11, kMostBitsPerTerm = 1000;
  std::vector<Index> filled;
  for (Index n = 0; n < std::ssize(terms); ++n)
    if (terms[n] != 0) filled.push_back(n);
  constexpr std::size_t kFewestTerms = 12;
  if (filled.size() < kFewestTerms) return {};
  const Index middle = filled[filled.size() / 2], last = filled.back();
  const double rough =
      (bits_in(terms[last]) - bits_in(terms[middle])) / static_cast<double>(last - middle);
  if (std::abs(rough) > kMostBitsPerTerm) throw OverLimit("a growth constant is limited to 2^1000");
  const Index shift = static_cast<Index>(std::floor(rough)) - 2;

  Recurrences recurrences(terms);
  std::optional<double> before;
  for (const std::size_t spared : {4, 2, 0}) {
    const Floats& denominator = recurrences.denominator_for(filled[filled.size() - 1 - spared] + 1);
    const double growth = growth_of(denominator, shift, workers);
    // Where there is no root in the range, the search ends at its edge.
    if (growth <= std::ldexp(1.001, static_cast<int>(shift))) return {};
    if (before && std::abs(growth - *before) > kAgreement * growth) return {};
    before = growth;
  }
  return before;
}

}  // namespace gridtally
