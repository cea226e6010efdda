#include "family/light/task.hpp"

#include "base/tuning.hpp"
#include "family/light/lower.hpp"
#include "model/restate.hpp"
#include "solve/order/order.hpp"

#include <algorithm>
#include <memory>

namespace gridtally::light {
namespace {

// That of lamps which light their neighbours.
constexpr double kUsualGrowth = 1.55;

cover::Task task_with(cover::Cover cover, const Counting& question) {
  return {.cover = std::move(cover),
          .mod = question.options.mod,
          .keep = question.keep(),
          .detour = question.detour};
}

// An option is a lamp, and it meets the two segments through its cell, each of range 0..many, or
// 0..1 if lamps keep apart. A cell that must be lit is an item relayed by those two segments, and a
// clue is an item that is met exactly so often. A segment on the frontier stands in one of three
// ways, or two where cells may stay dark.
//
// The numbers of the items are part of the checkpoint format: segments, clues, and then cells.
cover::Cover cover_of(const Lighting& lighting, const Counting& question) {
  const CountOptions& options = question.options;
  cover::Cover cover{.growth = options.partial ? 2.0 : 3.0};
  cover.items.assign(lighting.segments, {.least = 0, .most = options.apart ? 1 : cover::kMany});
  for (const int wanted : lighting.clues) cover.items.push_back({.least = wanted, .most = wanted});
  const u32 first_cell = cover.size();
  cover.relays.starts.assign(first_cell + 1, 0);

  std::vector<u32> met;
  cover::Order by_rows;
  for (const Site& site : lighting.sites) {
    by_rows.push_back(cover.size());
    const bool may_stay_dark = options.partial || site.is_lit;
    cover.items.push_back({.least = may_stay_dark ? 0 : 1, .most = cover::kMany});
    met = {site.across, site.down};
    cover.relays.add_vertex(may_stay_dark ? std::span<const u32>() : met);
    if (!site.may_hold) continue;
    for (const u32 clue : site.clues) met.push_back(lighting.segments + clue);
    met.push_back(by_rows.back());
    std::ranges::sort(met);
    cover.add_option(met);
  }
  if (question.is_tallied())
    cover::tally_options(cover, question.further_lamps().value_or(cover::Range()),
                         cover.options.size(), std::ssize(lighting.sites) + 1);

  cover::Order by_columns = by_rows;
  std::ranges::stable_sort(by_columns, {},
                           [&](u32 item) { return lighting.sites[item - first_cell].cell.column; });
  cover.orders = {std::move(by_rows), std::move(by_columns)};
  return cover;
}

// The sites of a square about the middle site, moved so as to lie within the network's bounds.
std::vector<u32> sites_in_square(const Network& network, Index side) {
  const auto [left, right] = std::ranges::minmax(network.sites, {}, &Cell::column);
  const Cell middle = network.sites[network.sites.size() / 2];
  const auto start = [&](Index centre, Index least, Index most) {
    return std::max(least, std::min(centre - side / 2, most + 1 - side));
  };
  const Cell corner{start(middle.row, network.sites.front().row, network.sites.back().row),
                    start(middle.column, left.column, right.column)};
  std::vector<u32> inside;
  for (u32 site = 0; site < network.sites.size(); ++site) {
    const Cell at = network.sites[site] - corner;
    if (std::min(at.row, at.column) >= 0 && std::max(at.row, at.column) < side)
      inside.push_back(site);
  }
  return inside;
}

// With all its courses as orders. Only the most of the lamps' range counts.
cover::Cover cover_to_sweep(const Network& network, std::optional<cover::Range> lamps, bool winds) {
  cover::Cover cover = cover_for_sweep(network);
  cover.growth = kUsualGrowth;
  for (const Course course : kCourses) cover.orders.push_back(order_along(network, course, winds));
  const Index sites = std::ssize(network.sites);
  if (lamps)
    cover::tally_options(cover, {0, lamps->most < sites ? lamps->most : cover::kMany}, sites,
                         sites);
  return cover;
}

// Ever larger squares of the network. They are part of the checkpoint format.
Stream<cover::Cover> smaller_covers(std::shared_ptr<const Network> network,
                                    std::optional<cover::Range> lamps) {
  constexpr std::size_t kMostDark = 2000;
  return [network = std::move(network), lamps, side = Index{1},
          is_whole = false]() mutable -> std::optional<cover::Cover> {
    if (is_whole) return {};
    const std::vector<u32> sites = sites_in_square(*network, side + 1);
    const Network square = within(*network, sites);
    if (square.dark.size() > kMostDark) return {};
    is_whole = sites.size() == network->sites.size();
    // A strip is seen across by now, and only its length still grows.
    const bool is_strip = std::ssize(sites) < side * side / 4;
    side += is_strip ? side / 2 + 1 : 1;
    return cover_to_sweep(square, lamps, /*winds=*/false);
  };
}

// Round walls, some order may be far narrower than any course. The search for it is quadratic both
// in the sites and in their reach.
bool suits_a_beam(const Network& network) {
  constexpr double kMostLinks = 30'000, kFullestBox = 0.85;
  const auto [left, right] = std::ranges::minmax(network.sites, {}, &Cell::column);
  const double box = (right.column - left.column + 1.0) *
                     (network.sites.back().row - network.sites.front().row + 1);
  return network.lights.targets.size() + network.clashes.targets.size() <= kMostLinks &&
         network.sites.size() < kFullestBox * box;
}

}  // namespace

cover::Task task_for(const Lighting& lighting, const Counting& question) {
  return task_with(cover_of(lighting, question), question);
}

// A short sweep takes the narrowest of the straight courses, and a long one compares all four. The
// choice is part of the checkpoint format.
cover::Task task_for(Network network, const Counting& question, cover::Range lamps,
                     Index most_searched, Context& context) {
  const auto shared = std::make_shared<const Network>(std::move(network));
  const auto tallied = question.is_tallied() ? std::optional(lamps) : std::nullopt;
  cover::Task task = task_with(cover_to_sweep(*shared, tallied, question.detour), question);
  task.hints.for_search = [shared, question, lamps, most_searched, &context] {
    return cover_to_search(*shared, question, lamps, most_searched, context);
  };

  std::vector<long double> loads;
  for (const Course course : std::span(kCourses).first(shared->geometry ? 3 : 2))
    loads.push_back(cover::load_of(task.cover, order_along(*shared, course)).states);
  const auto least = std::ranges::min_element(loads);
  const bool is_long = !shared->sites.empty() && *least > tuning().light.surveyed_states;
  task.cover.seeks_order = is_long && suits_a_beam(*shared);
  // A square of the drawing is no small likeness of a solid.
  task.hints.compares_orders = is_long && !(shared->geometry && shared->geometry->is_solid());
  if (task.hints.compares_orders)
    task.hints.smaller = smaller_covers(shared, tallied);
  else
    task.cover.orders = {cover::Order(task.cover.orders[least - loads.begin()])};
  return task;
}

std::optional<cover::Cover> cover_to_search(const Network& network, const Counting& question,
                                            cover::Range lamps, Index most_searched,
                                            Context& context) {
  const Index sites = std::ssize(network.sites);
  if (sites > most_searched) return {};
  cover::Cover cover = cover_by_groups(network, /*fills=*/true, context);
  // With as many lamps as groups, none goes without. A snapshot's cover has those options still.
  if (lamps.least >= cover.options.size() - sites && context.checkpoint() == nullptr) {
    cover.options.starts.resize(sites + 1);
    cover.options.targets.resize(cover.options.starts.back());
    cover.charges.starts.resize(sites + 1);
  }
  if (question.is_tallied()) cover::tally_options(cover, lamps, sites, sites);
  cover.orders.resize(1);
  return cover;
}

}  // namespace gridtally::light
