// The tables of the methods for Lights Out.
#include <gridtally/lightsout.hpp>

#include "arith/modular.hpp"
#include "family/lightsout/game.hpp"
#include "family/lightsout/polynomial.hpp"
#include "family/lightsout/puzzle.hpp"
#include "family/lightsout/sparse.hpp"
#include "run/ladder.hpp"

namespace gridtally::lightsout {
namespace {

constexpr Feature kNeighbours{"presses of neighbours"};
constexpr Feature kLines{"presses of lines"};
constexpr Feature kOtherReach{"this reach"};
constexpr Feature kPrimePower{"a number of states that a square divides"};
constexpr Feature kMissingCells{"missing cells"};
constexpr Feature kWrapped{"a cylinder or a torus"};
constexpr Feature kManyStates{"more than two states"};
constexpr Feature kFewest{"the fewest presses"};
constexpr Feature kAnyStart{"a count, but for a board of two states that is given as a size"};

enum class Goal { kSolution, kCount, kNullity };

struct Question {
  const Puzzle* puzzle;
  Options options;
  Goal goal;
  bool detour = false;

  Board size() const {
    return std::visit(
        [](const auto& grid) { return Board::rectangle(grid.rows(), grid.columns()); }, *puzzle);
  }
};

bool is_full(const Puzzle& puzzle) {
  const Lights* lights = std::get_if<Lights>(&puzzle);
  return lights == nullptr ? std::get<Board>(puzzle).is_rectangle()
                           : std::ranges::count(lights->values(), kMissing) == 0;
}

// With two states, all on is always solvable, so the nullity gives the count.
Features features_of(const Question& question) {
  const bool is_all_on =
      question.options.states == 2 && std::holds_alternative<Board>(*question.puzzle);
  const Feature reach = question.options.reach == Reach::kLines ? kLines : kNeighbours;
  const auto is_power = [](const PrimePower& power) { return power.value != power.prime; };
  return features_where(
      {{true, question.options.any_reach ? kOtherReach : reach},
       {std::ranges::any_of(factor(question.options.states), is_power), kPrimePower},
       {!is_full(*question.puzzle), kMissingCells},
       {question.options.wrap != Wrap::kNone, kWrapped},
       {question.options.states > 2, kManyStates},
       {question.goal == Goal::kSolution && question.options.fewest, kFewest},
       {question.goal == Goal::kCount && !is_all_on, kAnyStart}});
}

// Null where a check would be too large, or would only repeat the chase.
std::shared_ptr<Game> game_of(const Question& question, System system, Context& context) {
  constexpr double kMostCells = 2500;  // for a dense system of every cell
  if (system == System::kEveryCell && area(question.size()) > kMostCells) return {};
  Lights lights = lights_of(*question.puzzle, context);
  if (question.detour) {
    if (!question.options.any_reach && question.options.wrap != Wrap::kCylinder &&
        transposed(lights) == lights)
      return {};
    system = System::kReducedAcross;
  }
  return std::make_shared<Game>(std::move(lights), question.options, system, context);
}

auto solving(System system) {
  return [system](const Question& question, Context& context) -> std::optional<Offer<Solution>> {
    const auto game = game_of(question, system, context);
    if (!game) return {};
    Offer<Solution> offer{game->cost(), [game] { return game->solve(); }};
    if (question.options.fewest) offer.closer_cost = [game] { return game->cost_with_fewest(); };
    return offer;
  };
}

auto measuring(System system) {
  return [system](const Question& question, Context& context) -> std::optional<Offer<mpz_class>> {
    const auto game = game_of(question, system, context);
    if (!game) return {};
    return Offer<mpz_class>{game->cost(), [game, &question] {
                              return question.goal == Goal::kNullity ? mpz_class(game->nullity())
                                                                     : game->solutions();
                            }};
  };
}

Offer<mpz_class> offer_polynomial(const Question& question, Context& context) {
  return {polynomial_cost(question.size()), [&] {
            const Index nullity = nullity_by_polynomials(question.size(), question.options.wrap,
                                                         question.options.states, context);
            return question.goal == Goal::kNullity ? mpz_class(nullity)
                                                   : mpz_class(mpz_class(1) << nullity);
          }};
}

double least_game_seconds(const Question& question) {
  return kSecondsPerLight * area(question.size());
}

double least_sparse_seconds(const Question& question) {
  return sparse_cost(question.size(), question.options).seconds;
}

MethodCard chase() {
  return {"chase",
          {kNeighbours, kOtherReach, kMissingCells, kWrapped, kManyStates, kPrimePower, kFewest,
           kAnyStart, kDetour},
          {"chase", "dense systems"}};
}

MethodCard segments() {
  return {"segments",
          {kLines, kMissingCells, kWrapped, kManyStates, kPrimePower, kFewest, kAnyStart},
          {"segments", "dense systems"},
          Use::kFallback};
}

MethodCard sparse() {
  return {"sparse",
          {kNeighbours, kOtherReach, kMissingCells, kWrapped, kManyStates, kFewest, kAnyStart},
          {"sparse elimination"}};
}

MethodCard polynomial() {
  return {"polynomial", {kNeighbours, kWrapped, kManyStates, kPrimePower}, {"polynomials"}};
}

MethodCard every_cell() {
  return {"an equation for each cell",
          {kNeighbours, kLines, kOtherReach, kMissingCells, kWrapped, kManyStates, kPrimePower,
           kFewest, kAnyStart},
          {"dense systems"},
          Use::kCheck};
}

std::string_view help(const Question& question) {
  return question.options.any_reach ? "a shorter reach or a smaller board would help"
                                    : "fewer missing cells would help";
}

Count measure(const Puzzle& puzzle, const Options& asked, Goal goal, const Run& run) {
  static const Ladder<Question, mpz_class> ladder{
      .methods = {{chase(), measuring(System::kReduced), least_game_seconds},
                  {segments(), measuring(System::kReduced), least_game_seconds},
                  {polynomial(), offer_polynomial},
                  {every_cell(), measuring(System::kEveryCell)},
                  {sparse(), measuring(System::kSparse), least_sparse_seconds}},
      .features_of = features_of,
      .agree = [](const Question& /*question*/, const mpz_class& first,
                  const mpz_class& second) { return first == second; },
      .help = help};
  Context context(run);
  const Options options = checked(puzzle, asked);
  if (goal == Goal::kNullity && !is_prime(options.states))
    throw BadInput("the nullity needs a prime number of states; lightsout count takes any");
  const auto [value, route] =
      Climb(ladder, Question{&puzzle, options, goal}, options.method, context).run();
  return {goal == Goal::kCount ? reduced(value, options.mod) : value, route};
}

}  // namespace

Solution solve(const Puzzle& puzzle, const Options& asked, const Run& run) {
  static const Ladder<Question, Solution> any{
      .methods = {{chase(), solving(System::kReduced)},
                  {segments(), solving(System::kReduced)},
                  {every_cell(), solving(System::kEveryCell)},
                  {sparse(), solving(System::kSparse), least_sparse_seconds}},
      .features_of = features_of,
      .help = help};
  // Pressing shows that a solution is one, but only a second search that it is the shortest.
  static const Ladder<Question, Solution> fewest{
      .methods = any.methods,
      .features_of = features_of,
      .agree =
          [](const Question& /*question*/, const Solution& first, const Solution& second) {
            if (second.bound != second.total && second.total >= first.total)
              throw OverLimit("the time limit has passed");
            return first.total == second.total;
          },
      .help = help};
  Context context(run);
  const Options options = checked(puzzle, asked);
  Climb climb(options.fewest ? fewest : any, Question{&puzzle, options, Goal::kSolution},
              options.method, context);
  Solution solution = climb.answer();
  solution.route.method = climb.method();
  if (run.verify && !options.fewest) solution.route.verified_by = "pressing";
  if (options.fewest && solution.bound == solution.total)
    solution.route.verified_by = climb.check(solution);
  return solution;
}

Count count(const Puzzle& puzzle, const Options& options, const Run& run) {
  return measure(puzzle, options, Goal::kCount, run);
}

Count nullity(const Puzzle& puzzle, const Options& options, const Run& run) {
  return measure(puzzle, options, Goal::kNullity, run);
}

}  // namespace gridtally::lightsout
