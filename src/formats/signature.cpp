#include "formats/signature.hpp"

#include "text/tokens.hpp"
#include "text/typed.hpp"

#include <algorithm>

namespace gridtally {
namespace {

constexpr Index kHighestOrder = 10'000;

// With a sign or none. Empty digits stand for 1 only where `may_be_bare`.
std::optional<mpz_class> coefficient_in(std::string_view text, bool may_be_bare) {
  const int sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() && may_be_bare) return sign;
  if (!is_digits(text)) return {};
  return sign * mpz_class(std::string(text), 10);
}

// Nothing unless it is terms such as -5*a(n-2), and nothing else.
std::optional<std::vector<mpz_class>> signature_of_sum(std::string_view sum,
                                                       std::string_view what) {
  constexpr std::string_view kTerm = "a(n-";
  std::vector<mpz_class> signature;
  while (!sum.empty()) {
    const std::size_t term = sum.find(kTerm), end = sum.find(')');
    const bool has_sign = sum.starts_with('+') || sum.starts_with('-');
    if (end == sum.npos || term > end || (!signature.empty() && !has_sign)) return {};
    std::string_view factor = sum.substr(0, term);
    if (factor.ends_with('*')) factor.remove_suffix(1);
    const std::optional<mpz_class> coefficient = coefficient_in(factor, true);
    const std::string_view digits = sum.substr(term + kTerm.size(), end - term - kTerm.size());
    if (!coefficient || !is_digits(digits)) return {};
    const Index back = parse_integer(digits, what, 1, kHighestOrder);
    signature.resize(std::max(std::ssize(signature), back));
    signature[back - 1] += *coefficient;
    sum.remove_prefix(end + 1);
  }
  return signature;
}

std::optional<std::vector<mpz_class>> signature_of_list(std::string_view list) {
  if (list.starts_with('(') && list.ends_with(')')) list = list.substr(1, list.size() - 2);
  std::vector<mpz_class> signature;
  for (const std::string_view item : parts_of(list, ',')) {
    const std::optional<mpz_class> coefficient = coefficient_in(item, false);
    if (!coefficient || std::ssize(signature) == kHighestOrder) return {};
    signature.push_back(*coefficient);
  }
  return signature;
}

}  // namespace

std::vector<mpz_class> parse_signature(std::string_view text, std::string_view what) {
  constexpr std::string_view kFormula = "a(n)=", kList = "signature";
  // Spaces go, unless that would join two numbers.
  std::string bare;
  for (bool follows_space = false; const char mark : text) {
    const bool is_space = std::isspace(static_cast<u8>(mark)) != 0;
    if (!is_space && follows_space && !bare.empty() && is_digits(std::string{bare.back(), mark}))
      bare += ' ';
    if (!is_space) bare += mark;
    follows_space = is_space;
  }
  std::string_view rest = bare;
  if (rest.ends_with('.')) rest.remove_suffix(1);
  std::optional<std::vector<mpz_class>> signature;
  if (const std::size_t start = rest.find(kFormula); start != rest.npos) {
    rest.remove_prefix(start + kFormula.size());
    rest = rest.substr(0, rest.find("forn"));
    signature = signature_of_sum(rest.substr(0, rest.size() - (rest.ends_with(',') ? 1 : 0)), what);
  } else {
    const std::size_t list = rest.find(kList);
    signature = signature_of_list(rest.substr(list == rest.npos ? 0 : list + kList.size()));
  }
  if (!signature || signature->empty())
    fail<BadInput>(
        "{}: {} is not a signature such as 2,0,-1, or a formula such as a(n) = 2*a(n-1) - a(n-3)",
        what, in_quotes(text));
  return *signature;
}

}  // namespace gridtally
