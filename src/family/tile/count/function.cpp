#include "family/tile/count/function.hpp"

#include "arith/recurrence.hpp"

namespace gridtally::tile {

GeneratingFunction function_of(const std::vector<mpz_class>& terms,
                               const std::function<std::string(Index, const mpz_class&)>& check,
                               Context& context) {
  const std::vector<mpz_class> least = least_polynomial(terms, context);
  GeneratingFunction function{{}, {least.rbegin(), least.rend()}, {"sweep", ""}};
  function.numerator = low_product(function.denominator, terms, std::ssize(least) - 1);
  for (auto* polynomial : {&function.numerator, &function.denominator})
    while (!polynomial->empty() && polynomial->back() == 0) polynomial->pop_back();
  if (!context.run().verify) return function;

  const Index next = std::ssize(terms);
  const mpz_class predicted = -low_product(function.denominator, terms, next + 1).back();
  if (const std::string route = check(next, predicted); !route.empty())
    function.route.verified_by = "counting the next term by " + route;
  return function;
}

}  // namespace gridtally::tile
