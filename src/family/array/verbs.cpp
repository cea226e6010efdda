// Each verb lowers the sheet, asks solve/automata.hpp, and checks what comes back.
#include "family/array/verbs.hpp"

#include "family/array/clauses.hpp"
#include "family/array/lower.hpp"
#include "family/chances.hpp"
#include "run/snapshot/archive.hpp"
#include "solve/logarithm.hpp"
#include "text/tokens.hpp"

#include <algorithm>

namespace gridtally::array {
namespace {

using automata::Solution;

void require_score(const Options& options) {
  if (options.score.empty()) throw BadInput("there is no score; give a rule for the score");
}

class Asked {
 public:
  Asked(Sheet sheet, Options options, const Run& run)
      : context(run), sheet_(std::move(sheet)), options_(std::move(options)) {
    rules_of(sheet_, options_);
  }

  // It is made when it is first wanted, since a long strip needs none.
  const Problem& problem() {
    if (!problem_) problem_ = std::make_unique<Problem>(sheet_, options_, context);
    return *problem_;
  }

  // This must outlive it. A sweep that is soon done is surer than the solver.
  automata::Question question() {
    constexpr double kSoonDone = 1;
    automata::Question question{.method = options_.method, .mod = options_.mod};
    question.lower = [this](const automata::Lowering& lowering) {
      return lower(problem(), lowering, {}, context);
    };
    if (!options_.score_is)
      question.guess = [this](double seconds) -> std::optional<Solution> {
        if (seconds < kSoonDone) return {};
        return by_clauses(problem(), options_.seed.value_or(0), context);
      };
    if (options_.distinct == Group::kNone) return question;
    question.symmetries = std::max<Index>(std::ssize(problem().symmetries), 1);
    question.is_least = [this](const Solution& solution) { return is_least(solution); };
    return question;
  }

  automata::Question question_to_count(bool is_split) {
    context.open_checkpoint([&](Writer& out) { identify_count(is_split, out); });
    automata::Question asked = question();
    if (sheet_.fixed.empty()) add_strip(asked, sheet_.board, counter_of(sheet_, options_), context);
    return asked;
  }

  // A route that has no check of its own has the definition.
  Found checked(const Solution& solution, Route route) {
    Numbers cells = problem().array_of(solution);
    if (!problem().faults_in(cells).empty()) throw VerifyFailed("what was found is no answer");
    if (context.run().verify && route.verified_by.empty()) route.verified_by = "its definition";
    const i64 score = problem().score_of(cells);
    return {std::move(cells), score, std::move(route)};
  }

  Found best(sweep::Keep keep) {
    require_score(options_);
    if (options_.score_is)
      throw BadInput("the least or the most score does not go with one that is given");
    const auto score = [this](const Solution& solution) { return checked(solution, {}).value; };
    const auto [solution, route] = automata::optimum(question(), keep, score, context);
    return checked(solution, route);
  }

  Context context;

 private:
  bool is_least(const Solution& solution) {
    const Index values = problem().values();
    return std::ranges::all_of(problem().symmetries, [&](const std::vector<u32>& images) {
      Solution moved(solution.size());
      for (const u32 choice : solution)
        moved[images[choice / values]] = images[choice / values] * values + choice % values;
      return solution <= moved;
    });
  }

  void identify_count(bool is_split, Writer& out) {
    out.list(fmt::format("array {} {} {} {} {} {} {} {}", is_split, options_.score_is.has_value(),
                         options_.score_is.value_or(0), options_.weight.get_str(),
                         options_.up_to_renaming, static_cast<int>(options_.distinct),
                         options_.mod.value_or(0), static_cast<int>(sheet_.wrap)));
    identify(sheet_.board, out);
    out.list(options_.values);
    out.list(problem().fixed);
    for (const std::vector<Rule>* const rules : {&options_.where, &options_.score}) {
      out.word(rules->size());
      for (const Rule& rule : *rules) {
        if (rule.function)
          throw BadInput(
              "a checkpoint cannot tell one function from another; write the rule as text");
        out.list(rule.text);
      }
    }
  }

  Sheet sheet_;
  Options options_;
  std::unique_ptr<Problem> problem_;
};

Stream<Found> checked_stream(const std::shared_ptr<Asked>& asked, Routed<cover::Solutions> all) {
  return [asked, all = std::move(all)]() -> std::optional<Found> {
    const std::optional<Solution> solution = all.result();
    if (!solution) return {};
    return asked->checked(*solution, all.route);
  };
}

automata::Strip strip_of(Sheet sheet, const Options& options,
                         const std::function<Board(Index)>& of_length, int side, Context& context) {
  constexpr Index kWidestExtent = 100;
  if (sheet.wrap == Wrap::kTorus || (sheet.wrap == Wrap::kCylinder && side != 0))
    throw BadInput("a generating function of arrays takes no wrap along the side that grows");
  if (options.distinct != Group::kNone)
    throw BadInput("a generating function does not go up to symmetry");
  sheet.board = of_length(1);
  const Index extent = extent_of_rules(sheet, options);
  if (extent > kWidestExtent)
    fail<BadInput>("for a generating function, a window may span at most {} cells", kWidestExtent);
  const double states = std::pow(options.values.size(), extent * count_open(sheet.board).get_d());
  const auto lowered = [=, &context](Index length) mutable {
    sheet.board = of_length(length);
    return lower(Problem(sheet, options, context), {}, side, context);
  };
  return {lowered, 2 * extent + 2, states};
}

}  // namespace

Index extent_of_rules(const Sheet& sheet, const Options& options) {
  Index extent = 1;
  for (const Placed& rule : rules_of(sheet, options))
    extent = std::max(extent, rule.window.extent());
  return extent;
}

void warn_of_doubts(const Sheet& sheet, const Options& options, const Run& run) {
  for (const Placed& rule : rules_of(sheet, options))
    if (const Window& window = rule.window; !window.doubt().empty())
      Context(run).warn(fmt::format("the rule {}: {}", in_quotes(window.text()), window.doubt()));
}

Counter counter_of(const Sheet& sheet, const Options& options) {
  return {[=](const Board& board, const Run& run) {
            return count({.board = board, .wrap = sheet.wrap}, options, run);
          },
          [=](const std::function<Board(Index)>& of_length, int side, Context& context) {
            return strip_of(sheet, options, of_length, side, context);
          }};
}

Count count(const Sheet& sheet, const Options& options, const Run& run) {
  Asked asked(sheet, options, run);
  return automata::count(asked.question_to_count(false), asked.context);
}

Distribution count_by_score(const Sheet& sheet, const Options& options, const Run& run) {
  require_score(options);
  Asked asked(sheet, options, run);
  return automata::split_count(asked.question_to_count(true), asked.context);
}

Logarithm log_count(const Sheet& sheet, const Options& options, const Run& run) {
  require_no_modulus_for_log(options.mod);
  const Count exact = count(sheet, options, run);
  return {log_of(exact), exact.route};
}

Stream<Found> list(const Sheet& sheet, const Options& options, const Run& run,
                   std::optional<Index> wanted) {
  const auto asked = std::make_shared<Asked>(sheet, options, run);
  return checked_stream(asked, automata::list(asked->question(), wanted, asked->context));
}

Found find(const Sheet& sheet, const Options& options, const Run& run) {
  Asked asked(sheet, options, run);
  asked.problem();  // a limit on the board is then not taken for one of the sweep
  const auto [solution, route] = automata::find(asked.question(), options.seed, asked.context);
  return asked.checked(solution, route);
}

Stream<Found> sample(const Sheet& sheet, u64 seed, const Options& options, const Run& run,
                     Index wanted) {
  const auto asked = std::make_shared<Asked>(sheet, options, run);
  return checked_stream(asked, automata::sample(asked->question(), seed, wanted, asked->context));
}

std::map<i64, light::Coverage> prob(const Sheet& sheet, const Options& options, const Run& run) {
  if (options.up_to_renaming)
    throw BadInput("up to renaming, a value has no name, and so no chance");
  Asked asked(sheet, options, run);
  const Problem& problem = asked.problem();
  const auto [shares, route] =
      automata::shares(asked.question(), problem.size() * problem.values(), asked.context);
  std::map<i64, light::Coverage> all;
  std::vector<mpq_class> own(problem.size());
  for (Index value = 0; value < problem.values(); ++value) {
    for (Index cell = 0; cell < problem.size(); ++cell)
      own[cell] = shares[cell * problem.values() + value];
    all[options.values[value]] = chances_on(sheet.board, problem.cells, own, route);
  }
  return all;
}

Found min(const Sheet& sheet, const Options& options, const Run& run) {
  return Asked(sheet, options, run).best(sweep::Keep::kLeast);
}

Found max(const Sheet& sheet, const Options& options, const Run& run) {
  return Asked(sheet, options, run).best(sweep::Keep::kMost);
}

std::vector<Fault> check(const Sheet& sheet, const Numbers& given, const Options& options) {
  return Asked(sheet, options, {}).problem().faults_in(given);
}

}  // namespace gridtally::array
