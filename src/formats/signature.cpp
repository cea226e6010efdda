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
  if (list.size() > 2 &&
      std::string_view("(){}[]").find(std::string{list[0], list.back()}) % 2 == 0)
    list = list.substr(1, list.size() - 2);
  std::vector<mpz_class> signature;
  for (const std::string_view item : parts_of(list, ',')) {
    const std::optional<mpz_class> coefficient = coefficient_in(item, false);
    if (!coefficient || std::ssize(signature) == kHighestOrder) return {};
    signature.push_back(*coefficient);
  }
  return signature;
}

// Before it there may be a label, and after it a range. Nothing else is passed over.
std::optional<Claim> claim_of_formula(std::string_view text, std::string_view what) {
  constexpr std::string_view kStart = "a(n)=", kRange = "forn>";
  text.remove_prefix(text.substr(0, text.find("a(n")).rfind(':') + 1);
  if (!text.starts_with(kStart)) return {};
  text.remove_prefix(kStart.size());
  std::optional<Index> first;
  if (const std::size_t range = text.find(kRange); range != text.npos) {
    std::string_view bound = text.substr(range + kRange.size());
    const bool is_included = bound.starts_with('=');
    bound.remove_prefix(is_included ? 1 : 0);
    if (!is_digits(bound)) return {};
    first = parse_integer(bound, what, 0, kHighestOrder) + (is_included ? 0 : 1);
    text = text.substr(0, range);
    if (text.ends_with(',')) text.remove_suffix(1);
  }
  std::optional<std::vector<mpz_class>> signature = signature_of_sum(text, what);
  if (!signature || signature->empty()) return {};
  return Claim{std::move(*signature), first};
}

// Spaces go, unless that would join two numbers. So do a last full stop, and a name after it.
std::string bare_of(std::string_view text) {
  constexpr std::string_view kMinus = "\u2212";
  std::string bare;
  for (bool follows_space = false; const char mark : text) {
    const bool is_space = std::isspace(static_cast<u8>(mark)) != 0;
    if (!is_space && follows_space && !bare.empty() && is_digits(std::string{bare.back(), mark}))
      bare += ' ';
    if (!is_space) bare += mark;
    if (bare.ends_with(kMinus)) bare.replace(bare.size() - kMinus.size(), kMinus.size(), "-");
    follows_space = is_space;
  }
  bare.resize(std::min(bare.find("-_"), bare.size()));
  if (bare.ends_with('.')) bare.pop_back();
  return bare;
}

}  // namespace

Claim parse_signature(std::string_view text, std::string_view what) {
  constexpr std::string_view kList = "signature";
  const std::string bare = bare_of(text);
  if (std::optional<Claim> claim = claim_of_formula(bare, what)) return std::move(*claim);
  const std::size_t list = bare.find(kList);
  if (auto signature = signature_of_list(bare.substr(list == bare.npos ? 0 : list + kList.size())))
    return {std::move(*signature)};
  fail<BadInput>(
      "{}: {} is not a signature such as 2,0,-1, or a formula such as a(n) = 2*a(n-1) - a(n-3)",
      what, in_quotes(text));
}

}  // namespace gridtally
