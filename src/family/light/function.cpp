#include "family/light/function.hpp"

#include "arith/modular.hpp"
#include "family/light/count.hpp"
#include "family/light/lower.hpp"
#include "family/light/task.hpp"
#include "family/strips.hpp"
#include "family/tile/count/function.hpp"
#include "lattice/directions.hpp"
#include "solve/count.hpp"

namespace gridtally::light {
namespace {

constexpr Index kFarthestReach = 100;

// The cover of a count, in an order that goes slice by slice along the course.
sweep::Model model_along(const Scene& scene, const CountOptions& options, int course,
                         Context& context) {
  const Counting question{.board = scene.board, .options = options, .manner = manner_of(scene)};
  cover::Cover cover;
  if (has_segments(question.manner)) {
    cover =
        task_for(lighting_of(scene.board, question.manner, options.apart, context), question).cover;
    cover.orders = {cover.orders.at(course)};
  } else {
    const Network network =
        network_of(scene.board, question.manner, options.apart, options.partial, context);
    cover = cover_for_sweep(network);
    cover.orders = {gridtally::order_along(network.sites, *geometry_of(scene.board), course)};
  }
  if (options.weight != 1) {
    cover.weights = {options.weight.get_num()};
    cover.weight_of.assign(cover.options.size(), 0);
  }
  const cover::Order order = cover.orders[0];
  return cover::model_of(std::make_shared<cover::Rule>(std::move(cover), order));
}

// The most slices from a lamp to a cell that it lights, but for a whole line that is one item.
// Nothing if there is no such bound.
std::optional<Index> slices_reached(const Scene& scene, Index width, int course) {
  const Stencil stencil = stencil_of(scene.reach, scene.board);
  if (stencil.axes.empty() || stencil.radius != Stencil::kEndless) return stencil.extent();
  if (scene.wrap != Wrap::kNone || !has_segments({.stencil = stencil, .total = scene.total}))
    return {};
  const auto is_along = [&](Cell axis) { return (course == 0 ? axis.column : axis.row) == 0; };
  return std::ranges::any_of(stencil.axes, is_along) ? 1 : width;
}

// For a whole number as the weight. The context must outlive it.
sweep::Periodic strips_of(const BoardPattern& pattern, Scene scene, const CountOptions& options,
                          Context& context) {
  const Index reach = reach_along(pattern, scene, options);
  if (options.partial) scene.total = false;
  const auto model_of = [=, &context](Index length) mutable {
    scene.board = pattern.of_length(length);
    return model_along(scene, options, pattern.growing_side().value_or(0), context);
  };
  return {model_of, 3 * reach + 2};
}

// A rook has its formulas, and a wrap along the strip has no ends to sweep between.
bool can_be_read_off(const BoardPattern& pattern, Scene scene, const CountOptions& options,
                     const Run& run) {
  const std::optional<int> side = pattern.growing_side();
  if (!side || scene.wrap == Wrap::kTorus || (scene.wrap == Wrap::kCylinder && side != 0))
    return false;
  scene.board = pattern.of_length(1);
  const Counting question{.board = scene.board, .options = options, .manner = manner_of(scene)};
  const std::optional<Index> reach = slices_reached(scene, count_open(scene.board).get_si(), *side);
  return reach && *reach <= kFarthestReach && !question.manner.is_plain() && !question.is_free() &&
         !question.is_tallied() && options.distinct == Group::kNone && options.weight > 0 &&
         options.weight.get_den() == 1 && options.method.empty() && !run.verify;
}

}  // namespace

Stream<tile::Term> series(const BoardPattern& pattern, Index from, Index to, const Scene& scene,
                          const CountOptions& options, const Run& run) {
  require_valid(options.mod);
  const auto context = std::make_shared<Context>(run);
  std::optional<sweep::Periodic> strips;
  if (can_be_read_off(pattern, scene, options, run))
    strips = strips_of(pattern, scene, options, *context);
  const auto count_on = [own = scene, options, run](const Board& board) mutable {
    own.board = board;
    return count(own, options, run);
  };
  return terms_of({pattern, strips, count_on}, from, to, options.mod, context);
}

Index reach_along(const BoardPattern& pattern, const Scene& scene, const CountOptions& options) {
  const std::optional<int> side = pattern.growing_side();
  if (!side || options.lamps || options.only != CountOptions::Only::kAll)
    throw BadInput(
        "a generating function or a growth constant needs a fixed width, and is of all placements");
  if (options.distinct != Group::kNone || options.weight == 0)
    throw BadInput(
        "a generating function or a growth constant does not go up to symmetry, or with a weight "
        "of 0");
  Scene slice = scene;
  slice.total = scene.total && !options.partial;
  slice.board = pattern.of_length(1);
  const std::optional<Index> reach = slices_reached(slice, count_open(slice.board).get_si(), *side);
  if (!reach || *reach > kFarthestReach)
    throw BadInput("this reach has no generating function here; a radius would give it one");
  return *reach;
}

tile::GeneratingFunction generating_function(const BoardPattern& pattern, Scene scene,
                                             const CountOptions& options, const Run& run) {
  Context context(run);
  const sweep::Periodic strips = strips_of(pattern, scene, options, context);
  if (options.mod) throw BadInput("a generating function is exact, and does not go with a modulus");
  if (options.weight.get_den() != 1)
    throw BadInput("a generating function takes only a whole number as a lamp's weight");
  if (options.partial) scene.total = false;
  context.admit("sweep", {kUnknownTime});
  std::vector<mpz_class> terms(2 * sweep::proven_order(strips, context));
  const auto climb_at = [&](Index n) {
    scene.board = pattern.at(n);
    const Counting question{.board = scene.board, .options = options, .manner = manner_of(scene)};
    return std::make_unique<Climb<Counting, Tally>>(count_ladder(), question, options.method,
                                                    context);
  };
  Run unchecked = run;
  unchecked.verify = false;
  unchecked.on_estimate = {};
  const Stream<tile::Term> next =
      series(pattern, 0, std::ssize(terms) - 1, scene, options, unchecked);
  while (std::optional<tile::Term> term = next()) terms[term->n] = std::move(term->count.value);
  const auto check = [&](Index n, const mpz_class& predicted) {
    return climb_at(n)->check(Tally{{0, predicted}});
  };
  return tile::function_of(terms, check, context);
}

}  // namespace gridtally::light
