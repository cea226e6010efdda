#include "family/light/function.hpp"

#include "engine/sweep/cover/periodic.hpp"
#include "family/light/count.hpp"
#include "family/light/lower.hpp"
#include "family/light/task.hpp"
#include "family/tile/count/function.hpp"
#include "lattice/directions.hpp"
#include "solve/count.hpp"

namespace gridtally::light {
namespace {

// The cover of a count, in an order that goes slice by slice along the course.
std::unique_ptr<cover::Rule> rule_along(const Scene& scene, const CountOptions& options, int course,
                                        Context& context) {
  const Counting question{.board = scene.board, .options = options, .manner = manner_of(scene)};
  const auto geometry = geometry_of(scene.board);
  if (has_segments(question.manner)) {
    const Lighting lighting = lighting_of(scene.board, question.manner, options.apart, context);
    cover::Cover cover = task_for(lighting, question).cover;
    const cover::Order order = cover.orders.at(course);
    return std::make_unique<cover::Rule>(std::move(cover), order);
  }
  const Network network =
      network_of(scene.board, question.manner, options.apart, options.partial, context);
  cover::Cover cover = cover_for_sweep(network);
  cover.orders = {gridtally::order_along(network.sites, *geometry, course)};
  const cover::Order order = cover.orders[0];
  return std::make_unique<cover::Rule>(std::move(cover), order);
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

}  // namespace

Index reach_along(const BoardPattern& pattern, const Scene& scene, const CountOptions& options) {
  constexpr Index kFarthestReach = 100;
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
  constexpr Index kMostOrder = 2000;
  const Index reach = reach_along(pattern, scene, options);
  if (options.mod) throw BadInput("a generating function is exact, and does not go with a modulus");
  if (options.weight.get_den() != 1)
    throw BadInput("a generating function takes only a whole number as a lamp's weight");
  if (options.partial) scene.total = false;
  const int side = pattern.growing_side().value_or(0);
  Context context(run);
  context.admit("sweep", {kUnknownTime});
  const auto rule_of = [&](Index length) {
    scene.board = pattern.of_length(length);
    return rule_along(scene, options, side, context);
  };
  std::vector<mpz_class> terms(2 *
                               cover::proven_order({rule_of, 3 * reach + 2}, kMostOrder, context));
  const auto climb_at = [&](Index n) {
    scene.board = pattern.at(n);
    const Counting question{.board = scene.board, .options = options, .manner = manner_of(scene)};
    return std::make_unique<Climb<Counting, Tally>>(count_ladder(), question, options.method,
                                                    context);
  };
  for (Index n = 0; n < std::ssize(terms); ++n) terms[n] = climb_at(n)->answer()[0];
  const auto check = [&](Index n, const mpz_class& predicted) {
    return climb_at(n)->check(Tally{{0, predicted}});
  };
  return tile::function_of(terms, check, context);
}

}  // namespace gridtally::light
