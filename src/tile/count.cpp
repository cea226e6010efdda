// The ladder: every method states its cost, and the cheapest that fits is used.
#include "arith/modular.hpp"
#include "tile/methods.hpp"

#include <array>

namespace gridtally::tile {
namespace {

const std::array kMethods{&kFormula, &kShuffle, &kProfile, &kDeterminant};

struct Choice {
  const CountMethod* method;
  Estimate cost;
};

// Those that fit the budgets come first, and among them the quickest.
std::vector<Choice> choices(const Problem& problem, Context& context) {
  std::vector<Choice> found;
  for (const CountMethod* method : kMethods)
    if (auto cost = method->cost(problem, context)) {
      cost->method = method->name;
      found.push_back({method, *cost});
    }
  std::ranges::stable_sort(found, {}, [&](const Choice& choice) {
    return std::pair(!context.affords(choice.cost), choice.cost.seconds);
  });
  return found;
}

Choice choose(const Problem& problem, std::string_view name, Context& context) {
  require_known_method(name, {"formula", "shuffle", "profile", "determinant"});
  for (const Choice& choice : choices(problem, context))
    if (name.empty() || choice.method->name == name) return choice;
  for (const CountMethod* method : kMethods)
    if (method->name == name) fail<BadInput>("method {} needs {}", name, method->needs);
  throw BadInput("--wrap works only for dominoes on a full rectangle, without weights");
}

// Prefers another method; then another method modulo a prime; then the same method's detour.
std::string verify(const Choice& first, const mpz_class& value, Problem problem, Context& context) {
  constexpr u64 kCheckPrime = 998244353;  // below the primes that exact counts use
  const double patience = std::max(20.0, 10 * first.cost.seconds);
  const auto agree = [&](const CountMethod& second, const std::string& route) {
    if (second.count(problem, context) != reduced(value, problem.mod))
      fail<VerifyFailed>("{} disagrees with {}", route, first.method->name);
    return route;
  };
  std::string how;
  while (true) {
    for (const Choice& other : choices(problem, context))
      if (other.method != first.method && other.cost.seconds < patience &&
          context.affords(other.cost))
        return agree(*other.method, other.cost.method + how);
    if (problem.mod) break;
    problem.mod = kCheckPrime;
    how = fmt::format(" modulo {}", kCheckPrime);
  }
  problem.detour = true;
  return agree(*first.method, first.cost.method + " in another order" + how);
}

// Each of the dominoes has the weights' denominator under it.
void divide_by_denominator(Count& count, const Problem& problem, Context& context) {
  const u64 dominoes = count_open(cells_of(problem.board, context)) / 2;
  if (problem.mod) {
    const Residues ring(*problem.mod);
    const u64 inverse = ring.inverse(residue(problem.weights.denominator, *problem.mod));
    count.value = ring.multiply(count.value.get_ui(), ring.power(inverse, dominoes));
    return;
  }
  mpq_class total(count.value);
  mpz_pow_ui(total.get_den_mpz_t(), problem.weights.denominator.get_mpz_t(), dominoes);
  total.canonicalize();
  count.value = total.get_num();
  count.denominator = total.get_den();
}

}  // namespace

Count count_whole(const Problem& problem, std::string_view method, Context& context) {
  const Choice choice = choose(problem, method, context);
  context.admit(choice.cost, problem.mod ? "a narrower board would help"
                                         : "--mod or a narrower board would help");
  Count count{choice.method->count(problem, context), {choice.cost.method, ""}};
  if (context.run().verify) count.route.verified_by = verify(choice, count.value, problem, context);
  return count;
}

Count count(const Board& board, const Options& options, const Run& run) {
  Context context(run);
  // Weights and wraps depend on where the edges are.
  const bool movable = !options.weights && options.wrap == Wrap::kNone;
  const Problem problem(movable ? cropped(board, context) : board, options);
  if (problem.mod && gcd(problem.weights.denominator, mpz_class(*problem.mod)) != 1)
    throw BadInput("the weights have a denominator that shares a factor with --mod");
  Count count = count_whole(problem, options.method, context);
  if (problem.weights.denominator != 1) divide_by_denominator(count, problem, context);
  return count;
}

}  // namespace gridtally::tile
