// What is said of a strip as a whole: its proved generating function in three forms, and its
// growth.
#include "arith/recurrence.hpp"

#include "arith/growth.hpp"
#include "formats/signature.hpp"
#include "formats/tilings.hpp"
#include "run/context.hpp"
#include "verbs/series/series.hpp"

#include <fmt/ranges.h>

namespace gridtally::verbs {
namespace {

using Function = tile::GeneratingFunction;

// The function is expanded so far, for an offset or for the data of an entry.
constexpr Index kMostExpanded = 10'000;

std::vector<mpz_class> first_terms(const Function& function, Index size, Context& context) {
  std::vector<mpz_class> terms = function.numerator;
  terms.resize(size);
  for (Index n = 0; n < size; ++n) {
    context.check();
    for (Index i = 1; i <= std::min(n, std::ssize(function.denominator) - 1); ++i)
      terms[n] -= function.denominator[i] * terms[n - i];
  }
  return terms;
}

// Less the terms before the offset.
Function from_offset(Function function, Index offset, Context& context) {
  if (offset == 0) return function;
  const Index size =
      std::max(offset + std::ssize(function.denominator), std::ssize(function.numerator));
  const std::vector<mpz_class> early =
      low_product(function.denominator, first_terms(function, offset, context), size);
  function.numerator.resize(size);
  for (Index i = 0; i < std::ssize(early); ++i) function.numerator[i] -= early[i];
  while (!function.numerator.empty() && function.numerator.back() == 0)
    function.numerator.pop_back();
  return function;
}

// With the signature c, a(n) = c1 a(n-1) + c2 a(n-2) + ... That holds once n is past the numerator,
// and has as many terms before it as the order.
struct Recurrence {
  Recurrence(const Function& function, Index offset)
      : order(std::ssize(function.denominator) - 1),
        first(std::max(offset + order, std::ssize(function.numerator))) {
    for (const mpz_class& coefficient : std::span(function.denominator).subspan(1))
      signature.push_back(mpz_class(-coefficient).get_str());
  }

  std::string formula() const {
    std::string sum;
    for (Index i = 1; i <= order; ++i) {
      std::string_view factor = signature[i - 1];
      if (factor == "0") continue;
      const bool is_negative = factor.starts_with('-');
      if (is_negative) factor.remove_prefix(1);
      sum += sum.empty() ? (is_negative ? "-" : "") : is_negative ? " - " : " + ";
      sum += fmt::format("{}{}a(n-{})", factor == "1" ? "" : factor, factor == "1" ? "" : "*", i);
    }
    return fmt::format("a(n) = {} for n >= {}.", sum.empty() ? "0" : sum, first);
  }

  Index order, first;
  std::vector<std::string> signature;
};

Answer formula_answer(Function found) {
  const auto function = shared(std::move(found));
  return {.text = [=](std::ostream& out) { out << as_formula(*function) << '\n'; },
          .json = [=](JsonObject& json) { write_function(json, *function); },
          .route = function->route,
          .result = function};
}

Answer recurrence_answer(const Function& found, const Recurrence& recurrence, Context& context) {
  const std::string growth = fmt::format("{:.14g}", growth_constant(found.denominator, context));
  return {.text =
              [=](std::ostream& out) {
                out << fmt::format("order {}\nsignature ({})\nvalid from n = {}\ngrowth {}\n",
                                   recurrence.order, fmt::join(recurrence.signature, ","),
                                   recurrence.first, growth);
              },
          .json =
              [=](JsonObject& json) {
                std::ostream& out = json.key("signature");
                write_json_array(out, recurrence.order,
                                 [&](Index i) { out << '"' << recurrence.signature[i] << '"'; });
              },
          .route = found.route,
          .result = shared(found),
          .facts = {{"order", recurrence.order},
                    {"first", recurrence.first},
                    {"growth", std::stod(growth)}}};
}

// The least n from which the terms obey the signature. Throws NoSolution if they never do, or
// not from the n that is claimed.
//
// The errors of the signature obey the function's own recurrence once they are past the numerator,
// so if as many in a row as its order are 0 there, all later ones are.
Index first_obeying(const Claim& claim, const Function& function, Index offset, Context& context) {
  const Index order = std::ssize(claim.signature), claimed = claim.first.value_or(0);
  const Index settled = std::max({offset, std::ssize(function.numerator), claimed}) + order;
  const std::vector<mpz_class> terms =
      first_terms(function, settled + std::ssize(function.denominator), context);
  std::vector<mpz_class> shifted = claim.signature;
  shifted.insert(shifted.begin(), 0);
  const std::vector<mpz_class> predicted = low_product(shifted, terms, std::ssize(terms));
  std::vector<Index> misses;
  for (Index n = offset + order; n < std::ssize(terms); ++n)
    if (predicted[n] != terms[n]) misses.push_back(n);
  if (misses.empty()) return offset + order;
  if (misses.back() < claim.first.value_or(settled)) return misses.back() + 1;
  const Index n = *std::ranges::lower_bound(misses, claimed);
  fail<NoSolution>("the signature fails first at n = {}, where it gives {} and the term is {}; {}",
                   n, predicted[n].get_str(), terms[n].get_str(),
                   misses.back() < settled ? fmt::format("it holds for n >= {}", misses.back() + 1)
                                           : "it fails for ever larger n too");
}

// Without a last n, as many terms as fill the three lines that an entry shows.
std::string data_of(const Function& function, const Request& request, Context& context) {
  constexpr Index kDataCharacters = 260, kMostShortTerms = kDataCharacters / 3;
  const Index from = request.value(kFrom);
  const std::vector<mpz_class> terms =
      first_terms(function, request.given(kTo).value_or(from + kMostShortTerms) + 1, context);
  std::string data = terms[from].get_str();
  for (const mpz_class& term : std::span(terms).subspan(from + 1)) {
    const std::string next = ", " + term.get_str();
    if (!request.has(kTo) && std::ssize(data) + std::ssize(next) > kDataCharacters) break;
    data += next;
  }
  return data;
}

Answer entry_answer(const Function& function, const Recurrence& recurrence, const Request& request,
                    Context& context) {
  std::string lines = data_of(function, request, context) + '\n';
  if (request.has(kRecurrence)) lines += recurrence.formula() + '\n';
  lines += fmt::format("G.f.: {}.\n", as_formula(function));
  if (request.has(kRecurrence) && recurrence.order > 0)
    lines += fmt::format(
        "<a href=\"/index/Rec#order_{:02}\">Index entries for linear recurrences with constant "
        "coefficients</a>, signature ({}).\n",
        recurrence.order, fmt::join(recurrence.signature, ","));
  return {.text = [=](std::ostream& out) { out << lines; }, .route = function.route};
}

}  // namespace

Answer function_answer(const Request& request, const Sequence& sequence) {
  const Index offset = request.value(kFrom);
  if (std::max(offset, request.value(kTo)) > kMostExpanded)
    fail<OverLimit>("beside a generating function, n is limited to {}", kMostExpanded);
  const bool is_entry = request.value(kSeriesFormat).name == "oeis";
  Claim claim;
  if (request.has(kSignature)) {
    if (is_entry)
      fail<BadInput>("{} does not go with the lines of an entry", request.word_for(kSignature));
    claim = parse_signature(request.value(kSignature), request.word_for(kSignature));
  }
  const Function whole = sequence.function();
  Context context(request.run);
  Function function = from_offset(whole, offset, context);
  const Recurrence recurrence(function, offset);
  if (is_entry) return entry_answer(function, recurrence, request, context);
  if (request.has(kGf)) return formula_answer(std::move(function));
  Answer answer = recurrence_answer(function, recurrence, context);
  if (claim.signature.empty()) return answer;
  const Index first = first_obeying(claim, function, offset, context);
  answer.text = [=](std::ostream& out) { out << "proved for n >= " << first << '\n'; };
  answer.facts.push_back({"proved_from", first});
  return answer;
}

Answer growth_answer(const Request& request, const BoardPattern& pattern,
                     const Sequence& sequence) {
  constexpr Index kMostTerms = 400, kFewestTerms = 20, kReachesSeen = 6;
  Request strip = request;
  strip.set(kTo, std::to_string(kMostTerms));
  strip.run.verify = false;
  const Stream<tile::Term> next = numbered_terms(strip, pattern, sequence, 0);
  Context context(strip.run);
  std::vector<mpq_class> terms;
  Route route;
  std::optional<double> growth;
  for (Index wanted = kFewestTerms + kReachesSeen * sequence.reach; !growth && wanted <= kMostTerms;
       wanted += wanted / 6) {
    while (std::ssize(terms) < wanted) {
      const Count count = next().value_or(tile::Term()).count;
      terms.emplace_back(count.value, count.denominator);
      route.method = count.route.method;
    }
    growth = settled_growth(terms, context);
  }
  // Terms that are nearly all 0, or that grow as a polynomial does, need the recurrence itself.
  const bool is_numerical = growth.has_value();
  if (!is_numerical) growth = growth_constant(sequence.function().denominator, context);
  const std::string digits = fmt::format("{:.10g}", growth.value_or(0));
  if (is_numerical)
    request.note(fmt::format("this is numerical, and not proved: the estimates agree from {} terms",
                             terms.size()));
  return {.text = [=](std::ostream& out) { out << digits << '\n'; },
          .route = route,
          .facts = {{"growth", std::stod(digits)}, {"numerical", std::optional(is_numerical)}}};
}

}  // namespace gridtally::verbs
