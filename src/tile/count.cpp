// The ladder: every method states its cost, and the cheapest that fits is used.
#include "arith/modular.hpp"
#include "tile/cover_rule.hpp"
#include "tile/methods.hpp"

#include <array>

namespace gridtally::tile {
namespace {

// Checkpoints name a method by its place here, so a new one goes at the end.
const std::array kMethods{&kFormula,    &kShuffle, &kProfile, &kDeterminant,
                          &kRecurrence, &kSweep,   &kSearch};

struct Choice {
  const CountMethod* method;
  Estimate cost;
};

// Those that fit the budgets come first, and among them the quickest.
// Pricing the last three takes work, so that is skipped once a method is in hand that beats them.
std::vector<Choice> choices(const Problem& problem, const CountMethod* except, Context& context) {
  std::vector<Choice> found;
  const auto settles = [&](const Choice& choice) {
    if (choice.method == &kRecurrence) return false;  // it pays only on long boards
    return choice.method != &kProfile || choice.cost.seconds < 1;
  };
  for (const CountMethod* method : kMethods) {
    const bool general = method == &kRecurrence || method == &kSweep || method == &kSearch;
    if (method == except || (general && std::ranges::any_of(found, settles))) continue;
    if (method == (supply_explodes(problem) ? &kSweep : &kSearch)) continue;
    if (auto cost = method->cost(problem, context)) {
      cost->method = method->name;
      found.push_back({method, *cost});
    }
  }
  std::ranges::stable_sort(found, {}, [&](const Choice& choice) {
    return std::pair(!context.affords(choice.cost), choice.cost.seconds);
  });
  return found;
}

// Costs depend on the machine, so ranks and restarts keep to the first choice made.
const CountMethod* pinned(const std::string& role, const CountMethod* method, Context& context) {
  const u64 place =
      choose_once(role, context, std::ranges::find(kMethods, method) - kMethods.begin());
  return place < kMethods.size() ? kMethods[place] : nullptr;
}

std::string unit_name(std::string_view method, const Problem& problem) {
  return fmt::format("{} mod {}{}", method, problem.mod.value_or(0),
                     problem.detour ? " detour" : "");
}

mpz_class run_method(const CountMethod& method, const Problem& problem, Context& context) {
  return count_once(unit_name(method.name, problem), context,
                    [&] { return method.count(problem, context); });
}

Choice choose(const Problem& problem, std::string_view name, Context& context) {
  require_known_method(
      name, {"formula", "shuffle", "profile", "determinant", "recurrence", "sweep", "search"});
  if (name.empty()) {
    Choice cheapest = choices(problem, nullptr, context).front();
    const CountMethod* method = pinned("method", cheapest.method, context);
    if (method == cheapest.method || method == nullptr) return cheapest;
    name = method->name;
  }
  const CountMethod* method = *std::ranges::find(kMethods, name, &CountMethod::name);
  auto cost = method->cost(problem, context);
  if (!cost) fail<BadInput>("method {} needs {}", name, method->needs);
  cost->method = name;
  return {method, *cost};
}

// Prefers another method; then another method modulo a prime; then the same method's detour.
std::string verify(const Choice& first, const mpz_class& value, Problem problem, Context& context) {
  constexpr u64 kCheckPrime = 998244353;  // below the primes that exact counts use
  const double patience = std::max(20.0, 10 * first.cost.seconds);
  const auto agree = [&](const CountMethod& second, const std::string& route) {
    if (run_method(second, problem, context) != reduced(value, problem.mod))
      fail<VerifyFailed>("{} disagrees with {}", route, first.method->name);
    return route;
  };
  constexpr int kFewEnoughToList = 100'000;
  if (first.method == &kSweep && !problem.mod && !problem.weighted && value < kFewEnoughToList &&
      area(problem.board) <= 64)
    return agree(kSearch, "search");
  std::string how;
  while (true) {
    std::vector<Choice> others = choices(problem, first.method, context);
    // The recurrence is the same sweep in the same order, only longer.
    if (first.method == &kSweep)
      std::erase_if(others, [](const Choice& other) { return other.method == &kRecurrence; });
    const bool quick =
        !others.empty() && others[0].cost.seconds < patience && context.affords(others[0].cost);
    if (const CountMethod* second = pinned(unit_name("check of " + first.cost.method, problem),
                                           quick ? others[0].method : nullptr, context))
      return agree(*second, std::string(second->name) + how);
    if (problem.mod) break;
    problem.mod = kCheckPrime;
    how = fmt::format(" modulo {}", kCheckPrime);
  }
  problem.detour = true;
  return agree(*first.method, first.cost.method + " in another order" + how);
}

// Each of the dominoes has the weights' denominator under it.
void divide_by_denominator(Count& count, const Problem& problem) {
  const u64 dominoes = count_open(problem.board).get_ui() / 2;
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

Count count_whole(const Problem& problem, std::string_view method, Context& context) {
  if (method.empty() && !problem.only_dominoes() && problem.area_fault(count_open(problem.board))) {
    context.admit({"area"});
    return {0, {"area", context.run().verify ? "the area" : ""}};
  }
  const Choice choice = choose(problem, method, context);
  context.admit(
      choice.cost,
      problem.mod ? "a narrower board would help" : "--mod or a narrower board would help",
      choice.method == &kSweep ? sweep_slack(problem) : 1);
  Count count{run_method(*choice.method, problem, context), {choice.cost.method, ""}};
  if (context.run().verify) count.route.verified_by = verify(choice, count.value, problem, context);
  return count;
}

// Burnside's lemma: the classes are the mean number of tilings that a symmetry keeps. `whole` is
// the tally for the identity, if the caller has a better way to it.
Tally tally_classes(Problem problem, std::optional<u32> kind, bool by_search, Context& context,
                    const std::function<mpz_class(const Problem&)>& whole = {}) {
  const std::vector<int> symmetries = symmetries_of(problem, kind);
  const Modulus mod = problem.mod;
  // The division needs room in the modulus.
  problem.mod =
      mod && *mod <= INT64_MAX / symmetries.size() ? Modulus(*mod * symmetries.size()) : Modulus();
  Tally sums;
  for (const int symmetry : symmetries) {
    if (symmetry == 0 && whole) {
      sums[0] = whole(problem);
    } else if (!problem.area_fault(count_open(problem.board))) {
      const auto kept = [&] {
        return (by_search ? tally_by_search : tally_by_sweep)(problem, symmetry, kind, context);
      };
      for (const auto& [k, count] :
           tally_once(unit_name(fmt::format("symmetry {}", symmetry), problem), context, kept))
        sums[k] += count;
    }
  }
  for (auto& entry : sums) {
    if (entry.second % symmetries.size() != 0)
      throw VerifyFailed("Burnside's sum is no multiple of the group's order");
    entry.second = reduced(entry.second / symmetries.size(), mod);
  }
  std::erase_if(sums, [](const auto& entry) { return entry.second == 0; });
  return sums;
}

}  // namespace

Problem problem_of(const Board& board, const Options& options, Context& context) {
  return {!options.weights && options.wrap == Wrap::kNone ? cropped(board, context) : board,
          options};
}

Count count_tilings(const Problem& problem, std::string_view method, Context& context) {
  if (problem.mod && gcd(problem.weights.denominator, mpz_class(*problem.mod)) != 1)
    throw BadInput("the weights have a denominator that shares a factor with --mod");
  Count count;
  const auto whole = [&](const Problem& same) {
    return (count = count_whole(same, method, context)).value;
  };
  if (problem.distinct == Group::kNone) {
    whole(problem);
  } else {
    const bool by_search = method == "search" || (method.empty() && supply_explodes(problem));
    const mpz_class classes = tally_classes(problem, {}, by_search, context, whole)[0];
    Problem other = problem;
    other.detour = true;
    if (context.run().verify && tally_classes(other, {}, by_search, context, [&](const Problem&) {
                                  return count.value;
                                })[0] != classes)
      throw VerifyFailed("the symmetric tilings differ in another order");
    count.value = classes;
  }
  if (problem.weights.denominator != 1) divide_by_denominator(count, problem);
  return count;
}

Count count(const Board& board, const Options& options, const Run& run) {
  Context context(run);
  const Problem problem = problem_of(board, options, context);
  context.open_checkpoint(
      [&](Writer& out) { identify(problem, {}, out), out.list(options.method); });
  return count_tilings(problem, options.method, context);
}

Distribution count_by(const Board& board, const std::string& piece, const Options& options,
                      const Run& run) {
  Context context(run);
  Problem problem = problem_of(board, options, context);
  require_known_method(options.method, {"sweep", "search"});
  if (problem.weighted) throw BadInput("--by does not go with --weights");
  const u32 kind = kind_named(problem.kinds, piece, options.orient);
  const bool by_search =
      options.method == "search" || (options.method.empty() && supply_explodes(problem));
  const std::string method = by_search ? "search" : "sweep";
  context.open_checkpoint(
      [&](Writer& out) { identify(problem, kind, out), out.list(options.method); });
  context.admit(by_search ? Estimate{method} : sweep_cost(problem, false, context),
                "a narrower board would help", sweep_slack(problem));
  Distribution result{tally_classes(problem, kind, by_search, context), {method, ""}};
  if (!run.verify) return result;
  problem.detour = true;
  result.route.verified_by = method + " in another order";
  if (tally_classes(problem, kind, by_search, context) != result.counts)
    fail<VerifyFailed>("{} disagrees", result.route.verified_by);
  return result;
}

}  // namespace gridtally::tile
