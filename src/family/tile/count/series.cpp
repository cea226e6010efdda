// The counts of a pattern of boards, and their generating function.
#include "engine/sweep/periodic.hpp"
#include "family/tile/count/count.hpp"
#include "family/tile/count/function.hpp"
#include "family/tile/count/strip.hpp"
#include "family/tile/features.hpp"
#include "family/tile/lower.hpp"
#include "family/tile/simplify.hpp"
#include "family/tile/sweep_cost.hpp"
#include "lattice/pattern.hpp"

#include <cmath>

namespace gridtally::tile {
namespace {

constexpr std::string_view kNarrower = "a narrower board would help";

BoardPattern pattern_for(const std::string& text, const Options& options) {
  if (!options.given.empty() || !options.banned.empty())
    throw BadInput("given and banned pieces belong to one board, and do not go with a series");
  BoardPattern pattern(text, options.lattice);
  if (pattern.has_m()) throw BadInput("an array has no generating function, and is no one series");
  return pattern;
}

// The boxes of a pattern in which one side grows.
class Boxes {
 public:
  Boxes(const BoardPattern& pattern, int side, const Options& options)
      : pattern_(pattern), options_(options), side_(side) {}

  int course() const { return side_; }
  Index length_at(Index n) const { return pattern_.sides()[side_].at(n); }
  Problem of_length(Index length) const {
    return without_absent_pieces({pattern_.of_length(std::max<Index>(length, 1)), options_});
  }

  // Reading many counts off one strip is no row of the ladder, since a row answers for one board.
  // It declares what it accepts in the same way, and the other series are counted term by term.
  bool can_be_read_off(const Problem& longest) const {
    static const MethodCard card{"sweep",
                                 {kRectangle, kHexagon, kWalls, kTriangles, kHexagons, kCubes,
                                  kCylinder, kMonominoes, kOtherPieces, kSupply, kPieceWeights}};
    const bool joins_its_ends = options_.wrap == Wrap::kCylinder && side_ == 1;
    return !joins_its_ends && options_.distinct == Group::kNone && longest.cell_denominator == 1 &&
           !card.refuses(features_of(longest));
  }

  // The most slices that one piece lies in.
  Index reach_of(const Problem& problem) const {
    const Geometry& geometry = geometry_of(pattern_.lattice());
    Index reach = 1;
    for (const Kind& kind : problem.kinds)
      for (const Form& form : kind.forms) {
        const auto slice_of = [&](Cell cell) { return geometry.key_along(cell, side_)[0]; };
        const auto [first, last] = std::ranges::minmax(form, {}, slice_of);
        reach = std::max(reach, slice_of(last) - slice_of(first) + 1);
      }
    return reach;
  }

 private:
  const BoardPattern& pattern_;
  const Options& options_;
  int side_;
};

// The method of the dearest term, and the cost of all when each is counted by itself. A few terms
// in a row, since the area may rule out some, stand for each of a few stretches.
std::pair<std::string, Cost> cost_of_terms(const BoardPattern& pattern, Index from, Index to,
                                           const Options& options, Context& context) {
  constexpr Index kInARow = 6, kStretches = 8;
  std::optional<CountJob> dearest;
  Cost total;
  for (Index top = to, size = kInARow; top >= from;
       top -= size, size = (to - from) / kStretches + kInARow) {
    size = std::min(size, top - from + 1);
    const Index priced = std::min(size, kInARow);
    Cost stretch;
    for (Index n = top; n > top - priced; --n) {
      const Board board = pattern.at(n);
      CountJob job({board, options}, count_open(board) == 0 ? "" : options.method, context);
      stretch = stretch.then(job.cost(false));
      if (!dearest || job.cost(false).seconds > dearest->cost(false).seconds)
        dearest.emplace(std::move(job));
    }
    total = total.then(stretch.times(static_cast<double>(size) / priced));
    if (stretch.seconds * (top - from) < 0.01 * total.seconds) break;
  }
  // The dearest is priced closely, and the others are off by as much as it was.
  CountJob& job = dearest.value();  // NOLINT(bugprone-unchecked-optional-access)
  const Cost rough = job.cost(false), close = job.cost(true);
  if (rough.seconds > 0 && std::isfinite(rough.seconds))
    total = {total.seconds * close.seconds / rough.seconds, close.bytes, total.slack};
  return {std::string(job.method()), total};
}

// A second route to a count that a strip gave. Empty if there is none.
std::string check_term(const Board& board, const Options& options, const mpz_class& count,
                       Context& context) {
  return Climb(count_ladder(), simplified({board, options}), "sweep", context)
      .check(reduced(Tally{{0, count}}, options.mod));
}

constexpr Index kLongEnough = 200;  // that every square fits, and that the ends do not tell

// Past this width, dominoes have far better methods than the sweep.
constexpr Index kNarrowStrip = 8;

bool suits_a_strip(const Problem& longest, Index slice, Index length, bool is_one_term,
                   std::string_view method) {
  if (!method.empty()) return method == "sweep";
  const Problem last = simplified(longest);
  const bool has_better = last.only_dominoes() || last.has_just_dominoes(true);
  // A box that is shorter than it is wide is better swept another way.
  const bool is_stubby =
      last.board.lattice() == Lattice::kCube ? length * length < slice : 2 * length < slice;
  return !(has_better && slice > kNarrowStrip) && !is_stubby && !supply_explodes(last) &&
         !(is_one_term && last.mod);
}

// Whether the pieces are the same on all boards that are longer than wide, and without limit.
bool has_lasting_pieces(const Options& options, const Board& long_board) {
  const auto can_run_out = [](const Kind& kind) { return kind.limited() && kind.most != 0; };
  return !has_ever_longer_pieces(options) &&
         std::ranges::none_of(listed_kinds(options, long_board), can_run_out);
}

}  // namespace

Stream<Term> series(const std::string& text, Index from, Index to, const Options& options,
                    const Run& run) {
  const BoardPattern pattern = pattern_for(text, options);
  if (from < 0 || from > to) throw BadInput("the first n must be from 0 up to the last n");
  const auto context = std::make_shared<Context>(run);
  const Problem last = without_absent_pieces({pattern.at(to), options});

  std::shared_ptr<Strip> strip;
  const int side = pattern.growing_side().value_or(0);
  const Boxes boxes(pattern, side, options);
  if (pattern.growing_side() && boxes.length_at(to) > 0 && boxes.can_be_read_off(last) &&
      suits_a_strip(last, cells_in_slice(last, side), boxes.length_at(to), from == to,
                    options.method)) {
    Cost cost = sweep_cost(last, {.closely = context->wants_estimate()}, *context);
    if (run.verify && context->wants_estimate())
      cost = cost.then(cost_of_terms(pattern, from, to, options, *context).second.times(0.5));
    context->admit("sweep", cost, "a narrower board or a lower last n would help");
    strip = std::make_shared<Strip>(last, *context, side);
    context->expect(to - from + 1.0);
  } else if (context->wants_estimate()) {
    // The early terms are worth having even if the last are out of reach, so nothing is refused.
    auto [method, cost] = cost_of_terms(pattern, from, to, options, *context);
    context->report(method, cost);
  }
  return [=, n = from]() mutable -> std::optional<Term> {
    if (n > to) return {};
    const Board board = pattern.at(n);
    Term term{n++};
    // On a short board, a set of every size has fewer pieces, and so fewer that must be used.
    const auto has_all_pieces = [&] {
      return without_absent_pieces({board, options}).kinds.size() == last.kinds.size();
    };
    if (strip && (!last.limited() || has_all_pieces())) {
      term.count = {strip->count(pattern.sides()[side].at(term.n)), {"sweep", ""}};
      if (context->run().verify)
        term.count.route.verified_by = check_term(board, options, term.count.value, *context);
    } else {
      const bool is_empty = count_open(board) == 0;
      term.count = count_tilings({board, options}, is_empty ? "" : options.method, *context);
    }
    if (strip) context->advance(1);
    return term;
  };
}

Index reach_along(const BoardPattern& pattern, const Options& options) {
  const std::optional<int> side = pattern.growing_side();
  if (!side || !has_lasting_pieces(options, pattern.of_length(kLongEnough)))
    throw BadInput("a growth constant needs a fixed width and an unlimited supply of a fixed set");
  const Boxes boxes(pattern, *side, options);
  return boxes.reach_of(boxes.of_length(kLongEnough));
}

GeneratingFunction generating_function(const std::string& text, const Options& options,
                                       const Run& run) {
  Context context(run);
  const BoardPattern pattern = pattern_for(text, options);
  if (!options.method.empty() && options.method != "sweep")
    fail<BadInput>("there is no method '{}' here; choose from sweep", options.method);
  if (options.mod) throw BadInput("a generating function is exact, and does not go with a modulus");
  const Boxes boxes(pattern, pattern.growing_side().value_or(0), options);
  const bool is_sound = pattern.growing_side() &&
                        has_lasting_pieces(options, pattern.of_length(kLongEnough)) &&
                        !options.weights && options.distinct == Group::kNone;
  if (!is_sound || boxes.of_length(kLongEnough).cell_denominator != 1)
    throw BadInput(
        "a generating function needs a fixed width and an unlimited supply of a fixed set, without "
        "weights by place or in fractions, or a count up to symmetry");

  const Problem typical = boxes.of_length(kLongEnough);
  const Cost cost = sweep_cost(typical, {}, context);
  context.admit("sweep", {kUnknownTime, cost.bytes, cost.slack}, kNarrower);
  context.require("sweep", cost, kNarrower);
  const auto model_of = [&](Index length) {
    Problem unpruned = boxes.of_length(length);
    unpruned.detour = true;
    // make_shared would move the rule, which cannot move.
    return cover::model_of(std::shared_ptr<cover::Rule>(
        new cover::Rule(rule_by_slices(unpruned, boxes.course(), context))));
  };
  // Under the rule maximal, a piece bears on all that could overlap it.
  const Index margin = (has_cells_alone(typical) ? 2 : 3) * boxes.reach_of(typical) + 1;
  std::vector<mpz_class> terms(2 *
                               sweep::proven_order({model_of, margin}, context, kMostExactOrder));

  const Problem longest = boxes.of_length(boxes.length_at(std::ssize(terms)));
  std::optional<Strip> strip;
  if (boxes.can_be_read_off(longest)) strip.emplace(longest, context, boxes.course());
  for (Index n = 0; n < std::ssize(terms); ++n)
    terms[n] = strip ? strip->count(boxes.length_at(n))
                     : CountJob({pattern.at(n), options}, "", context).run().counts[0];
  const auto check = [&](Index n, const mpz_class& predicted) {
    return check_term(pattern.at(n), options, predicted, context);
  };
  return function_of(terms, check, context);
}

}  // namespace gridtally::tile
