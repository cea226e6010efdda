// Deduction settles most of a puzzle, and CaDiCaL or the sweep takes what is left.
//
// The solver lists solutions, barring each before it looks for the next, so its time grows with
// their number, and nothing bounds the time for one. The sweep of family/light/count.hpp counts any
// number of them, in time and memory exponential in the width of what is left. A count tries the
// solver first, and gives way to the sweep if the solutions are many.
#include "arith/modular.hpp"
#include "base/tuning.hpp"
#include "engine/solvers/sat.hpp"
#include "family/akari/deduce.hpp"

namespace gridtally::akari {
namespace {

// For estimates, by the cell.
constexpr double kBytesPerCell = 600;  // mostly the solver's
constexpr double kSecondsToDeduce = 2e-6;
constexpr double kSecondsToPropagate = 2e-5;  // the solver, where it need not search
constexpr double kSecondsToOrderASweep = 1e-2;

const Puzzle& admitted(const Puzzle& puzzle, Context& context) {
  context.require_memory(kBytesPerCell * puzzle.size(), "the puzzle");
  return puzzle;
}

class Solutions {
 public:
  // Without deductions, the solver gets the whole puzzle.
  Solutions(const Puzzle& puzzle, std::optional<Difficulty> deductions, Context& context)
      : puzzle_(admitted(puzzle, context)),
        segments_(open_cells(puzzle_)),
        deduction_(puzzle_, segments_),
        context_(context),
        more_(deductions ? deduction_.run(*deductions) : deduction_.clues_have_room()) {
    if (more_) rest_ = deduction_.rest();
  }

  // Where the deductions ended in a contradiction, if they did.
  std::optional<Cell> contradiction() const {
    return consistent_ ? std::nullopt : std::optional(deduction_.contradiction());
  }
  const light::Lighting& rest() const { return rest_; }

  std::optional<std::vector<Cell>> next() {
    if (more_ && !sat_ && !rest_.sites.empty()) encode();
    if (!more_ || (sat_ && !sat_->solve())) {
      more_ = false;
      return {};
    }
    Attempt attempt{puzzle_, deduction_.lamps()};
    // No solution's lamps are a part of another's, so this clause bars only the one.
    std::vector<int> not_again;
    for (std::size_t i = 0; i < rest_.sites.size(); ++i) {
      if (lamps_[i] == 0 || !sat_->value(lamps_[i])) continue;
      attempt.lamps.push_back(rest_.sites[i].cell);
      not_again.push_back(-lamps_[i]);
    }
    if (sat_) sat_->add(not_again);
    more_ = sat_.has_value();
    if (!check(attempt).empty()) throw VerifyFailed("the lamps that were found break a rule");
    std::ranges::sort(attempt.lamps);
    return std::move(attempt.lamps);
  }

 private:
  // A variable for each cell that may hold a lamp, and one for each segment: that it has a lamp. A
  // dark cell then needs a clause of only two literals, however long its segments are.
  void encode() {
    Sat& sat = sat_.emplace(context_);
    std::vector<std::vector<int>> in_segment(rest_.segments), by_clue(rest_.clues.size());
    std::vector<int> lit(rest_.segments);
    for (const light::Site& site : rest_.sites) {
      lamps_.push_back(site.may_hold ? sat.new_variable() : 0);
      for (const u32 segment : {site.across, site.down}) {
        if (lit[segment] == 0) {
          lit[segment] = sat.new_variable();
          in_segment[segment].push_back(-lit[segment]);
        }
        if (site.may_hold) in_segment[segment].push_back(lamps_.back());
      }
      for (const u32 clue : site.clues) by_clue[clue].push_back(lamps_.back());
      sat.add({lit[site.across], lit[site.down]});
    }
    // Each segment is unlit, or has one lamp.
    for (const std::vector<int>& choices : in_segment) {
      if (choices.empty()) continue;
      sat.add(choices);
      sat.at_most_one(choices);
    }
    for (std::size_t clue = 0; clue < by_clue.size(); ++clue)
      sat.exactly(rest_.clues[clue], by_clue[clue]);
  }

  Puzzle puzzle_;
  Segments segments_;
  Deduction deduction_;
  Context& context_;
  bool more_;  // whether there may be another solution
  bool consistent_ = more_;
  light::Lighting rest_;
  std::optional<Sat> sat_;
  std::vector<int> lamps_;  // by site: its variable, or 0 if it may hold no lamp
};

Difficulty deductions_for(const Puzzle& puzzle) {
  return puzzle.size() <= tuning().akari.look_ahead_cells ? Difficulty::kMedium : Difficulty::kEasy;
}

struct Question {
  const Puzzle* puzzle;
  Modulus mod = {};
  bool detour = false;
};

// A check shares none of the deductions.
std::shared_ptr<Solutions> solutions_of(const Question& question, Context& context) {
  const auto deductions =
      question.detour ? std::nullopt : std::optional(deductions_for(*question.puzzle));
  return std::make_shared<Solutions>(*question.puzzle, deductions, context);
}

// Nothing predicts the solver, so a time is known only where deduction leaves it no work.
Cost sat_cost(const Puzzle& puzzle, const Solutions& solutions) {
  return {solutions.rest().sites.empty() ? kSecondsToDeduce * puzzle.size() : kUnknownTime,
          kBytesPerCell * puzzle.size()};
}

std::optional<Offer<Solution>> offer_solution(const Question& question, Context& context) {
  const auto solutions = solutions_of(question, context);
  Cost cost = sat_cost(*question.puzzle, *solutions);
  // What deduction settles, the solver settles by propagation.
  if (question.detour) cost.seconds = kSecondsToPropagate * question.puzzle->size();
  return Offer<Solution>{cost, [solutions] {
                           if (const auto cell = solutions->contradiction())
                             fail<NoSolution>("no solution: the rules cannot all be kept at {}",
                                              describe(*cell));
                           auto lamps = solutions->next();
                           if (!lamps)
                             throw NoSolution("no solution: every placement breaks a rule");
                           return Solution{std::move(*lamps), !solutions->next()};
                         }};
}

using CountOffer = std::optional<Offer<mpz_class>>;

// Lists the solutions, and calls `too_many`, which throws, if there are more than `most`.
CountOffer offer_listing(const Question& question, Index most, void (*too_many)(),
                         Context& context) {
  const auto solutions = solutions_of(question, context);
  return Offer<mpz_class>{sat_cost(*question.puzzle, *solutions), [=] {
                            mpz_class found = 0;
                            for (; solutions->next(); ++found)
                              if (found == most) too_many();
                            return found;
                          }};
}

CountOffer offer_sat(const Question& question, Context& context) {
  return offer_listing(question, INT64_MAX, nullptr, context);
}

CountOffer offer_sat_if_few(const Question& question, Context& context) {
  return offer_listing(
      question, tuning().akari.few_solutions, [] { throw GiveWay("sweep"); }, context);
}

bool is_open(const Puzzle& puzzle) { return count_open(open_cells(puzzle)) == puzzle.size(); }

// It gives up after about a second's worth of solutions. An open board has too many to try.
CountOffer offer_sat_as_check(const Question& question, Context& context) {
  constexpr Index kCellsListed = 500'000;
  constexpr Index kLeastListed = 2;    // which tells a unique puzzle from the others
  constexpr Index kMostListed = 2000;  // each adds a clause, and slows the next
  if (is_open(*question.puzzle)) return {};
  const Index most =
      std::clamp<Index>(kCellsListed / question.puzzle->size(), kLeastListed, kMostListed);
  CountOffer offer = offer_listing(
      question, most, [] { throw OverLimit("too many to list"); }, context);
  if (offer) offer->cost.seconds = 1 + kSecondsToPropagate * question.puzzle->size();
  return offer;
}

light::Counting as_lamps(const Question& question) {
  return {.board = Board::rectangle(question.puzzle->rows(), question.puzzle->columns()),
          .options = {.apart = true, .mod = question.mod},
          .detour = question.detour};
}

CountOffer total_of(const std::optional<Offer<Tally>>& offer) {
  if (!offer) return {};
  return Offer<mpz_class>{offer->cost, [work = offer->work]() -> mpz_class { return work()[0]; }};
}

CountOffer offer_sweep(const Question& question, Context& context) {
  const auto solutions = solutions_of(question, context);
  if (solutions->contradiction()) return Offer<mpz_class>{{}, [] { return mpz_class(0); }};
  return total_of(light::offer_sweep(solutions->rest(), as_lamps(question), context));
}

// A puzzle without walls is a count of lamps on a rectangle.
auto offer_lamps(std::optional<Cost> (*price)(const light::Counting&, Context&),
                 Tally (*tally)(const light::Counting&, Context&)) {
  return [=](const Question& question, Context& context) -> CountOffer {
    const light::Counting lamps = as_lamps(question);
    return Offer<mpz_class>{price(lamps, context).value_or(Cost()),
                            [=, &context]() -> mpz_class { return tally(lamps, context)[0]; }};
  };
}

// A check's sweep is priced only where finding its order is quick.
double least_sweep_seconds(const Question& question) {
  const Puzzle& puzzle = *question.puzzle;
  return is_open(puzzle) ? light::least_sweep_seconds(as_lamps(question))
                         : kSecondsToOrderASweep * puzzle.size();
}

const Ladder<Question, mpz_class>& count_ladder() {
  using light::kWalls;
  static const Ladder<Question, mpz_class> ladder{
      .methods =
          {{{"formula", {kExact, kModulus}, {"closed forms"}},
            offer_lamps(light::formula_cost, light::tally_by_formula)},
           {{"sat", {kWalls, kExact, kModulus}, {"deduction", "sat"}, Use::kShortcut},
            offer_sat_if_few,
            [](const Question& question) { return is_open(*question.puzzle) ? HUGE_VAL : 0; }},
           {{"sat", {kWalls, kExact, kModulus}, {"deduction", "sat"}, Use::kFallback},
            offer_sat,
            [](const Question& /*question*/) { return HUGE_VAL; }},
           {{"sweep", {kWalls, kExact, kModulus, kDetour}, {"deduction", "sweep"}, Use::kFallback},
            offer_sweep,
            least_sweep_seconds},
           {{"sat", {kWalls, kExact, kModulus, kDetour}, {"deduction", "sat"}, Use::kCheck},
            offer_sat_as_check},
           {{"rows", {kModulus}, {"rows"}, Use::kCheck},
            offer_lamps(light::rows_cost, light::tally_by_rows)}},
      .features_of =
          [](const Question& question) {
            return features_where(
                {{!is_open(*question.puzzle), kWalls}, {true, question.mod ? kModulus : kExact}});
          },
      .agree = [](const Question& question, const mpz_class& first,
                  const mpz_class& second) { return reduced(first - second, question.mod) == 0; },
      .modulo_prime =
          [](const Question& question) {
            return question.mod ? std::nullopt
                                : std::optional(Question{question.puzzle, kCheckPrime});
          },
      .help =
          [](const Question& /*question*/) {
            return "a smaller board, or one with more walls, would help";
          }};
  return ladder;
}

}  // namespace

Solution solve(const Puzzle& puzzle, const Run& run) {
  static const Ladder<Question, Solution> ladder{
      .methods = {{{"sat", {kDetour}}, offer_solution}},
      .features_of = [](const Question& /*question*/) { return Features(); },
      .agree =
          [](const Question& /*question*/, const Solution& first, const Solution& second) {
            return first.unique == second.unique && (!first.unique || first.lamps == second.lamps);
          }};
  Context context(run);
  auto [solution, route] = Climb(ladder, Question{&puzzle}, "", context).run();
  solution.route = route;
  return std::move(solution);
}

Stream<std::vector<Cell>> list(const Puzzle& puzzle, const Run& run) {
  const auto context = std::make_shared<Context>(run);
  const auto solutions = solutions_of({&puzzle}, *context);
  context->admit("sat", sat_cost(puzzle, *solutions));
  return [context, solutions] { return solutions->next(); };
}

Count count(const Puzzle& puzzle, const CountOptions& options, const Run& run) {
  Context context(run);
  require_valid(options.mod);
  const auto [value, route] =
      Climb(count_ladder(), Question{&puzzle, options.mod}, options.method, context).run();
  return {reduced(value, options.mod), route};
}

}  // namespace gridtally::akari
