#include "family/light/lowered.hpp"

#include "family/light/lower.hpp"
#include "family/light/task.hpp"
#include "lattice/motion.hpp"
#include "model/restate.hpp"

#include <algorithm>
#include <set>

namespace gridtally::light {
namespace {

using SiteImages = std::vector<u32>;

// The cells ascend.
template <class Move>
bool are_kept(const std::vector<Cell>& cells, Move move) {
  return std::ranges::all_of(
      cells, [&](Cell cell) { return std::ranges::binary_search(cells, move(cell)); });
}

// For each symmetry of the group that keeps the board, the given lamps and the reach.
std::vector<SiteImages> images_of_sites(const Counting& question, std::span<const Cell> sites) {
  std::vector<SiteImages> all;
  if (question.options.distinct == Group::kNone) return all;
  const auto geometry = geometry_of(question.board);
  for (const int symmetry : symmetries_in(question.options.distinct, *geometry)) {
    const std::optional<Motion> motion = motion_keeping(question.board, *geometry, symmetry);
    const auto turn = [&](Cell leap) { return turned(leap, symmetry); };
    if (!motion || !are_kept(question.manner.given, *motion) ||
        !are_kept(question.manner.stencil.leaps, turn))
      continue;
    SiteImages& images = all.emplace_back();
    for (const Cell site : sites)
      images.push_back(std::ranges::lower_bound(sites, (*motion)(site)) - sites.begin());
  }
  return all;
}

// Burnside's lemma needs a cover that the symmetries keep, and no option that must be alone. So
// lamps keep apart by an item 0..1 for each clique, and for each image of one.
cover::Cover symmetric_cover(Network network, std::span<const SiteImages> symmetries,
                             Context& context) {
  const Adjacency cliques = cliques_of(std::exchange(network.clashes, {}), context);
  std::set<std::vector<u32>> closed;
  for (Index clique = 0; clique < cliques.size(); ++clique)
    for (const SiteImages& images : symmetries) {
      std::vector<u32> members;
      for (const u32 site : cliques[clique]) members.push_back(images[site]);
      std::ranges::sort(members);
      closed.insert(std::move(members));
    }
  cover::Cover cover = cover_for_sweep(network);
  Adjacency by_item = cover.options.reversed(cover.size());
  for (const std::vector<u32>& members : closed) by_item.add_vertex(members);
  cover.items.resize(by_item.size(), {.least = 0, .most = 1});
  cover.options = by_item.reversed(std::ssize(network.sites));
  for (const Course course : kCourses) cover.orders.push_back(order_along(network, course));
  return cover;
}

// The task's first options are these sites.
cover::Part part_of(cover::Task task, std::span<const Cell> sites,
                    std::vector<SiteImages> symmetries, const Counting& question) {
  const u32 count = sites.size();
  cover::weigh_options(task.cover, count, question.weight());
  task.hints.for_search = [plain = std::move(task.hints.for_search), count,
                           weight = question.weight()] {
    std::optional<cover::Cover> cover = plain();
    if (cover) cover::weigh_options(*cover, count, weight);
    return cover;
  };
  for (SiteImages& images : symmetries) {
    // The rivals that a fraction brings move with their lamps.
    for (u32 site = 0; std::ssize(images) < task.cover.options.size(); ++site)
      images.push_back(count + images[site]);
    task.cover.symmetries.push_back(cover::symmetry_moving(task.cover, std::move(images)));
  }
  task.seed = question.options.seed;
  cover::Part part{std::move(task)};
  for (const Cell site : sites)
    part.choices.push_back(site.row * question.board.columns() + site.column);
  return part;
}

Lowered by_segments(const Counting& question, cover::Range lamps, Index most_searched,
                    Context& context) {
  const Lighting lighting =
      lighting_of(question.board, question.manner, question.options.apart, context);
  if (lighting.has_clash) return {.obstacle = "the lamps on the board light each other"};
  std::vector<Cell> sites;
  for (const Site& site : lighting.sites) sites.push_back(site.cell);
  cover::Task task = task_for(lighting, question);
  task.hints.for_search = [=, fits = std::ssize(sites) <= most_searched,
                           &context]() -> std::optional<cover::Cover> {
    if (!fits) return {};
    return cover_to_search(network_of(question, context), question, lamps, most_searched, context);
  };
  return {{part_of(std::move(task), sites, images_of_sites(question, sites), question)}};
}

cover::Part part_by_network(const Network& network, const Counting& question, cover::Range lamps,
                            Index most_searched, Context& context) {
  cover::Task task = task_for(network, question, lamps, most_searched, context);
  std::vector<SiteImages> symmetries = images_of_sites(question, network.sites);
  if (symmetries.size() <= 1) symmetries.clear();
  const Index sites = std::ssize(network.sites);
  if (!symmetries.empty()) {
    task.cover = symmetric_cover(network, symmetries, context);
    task.hints = {.for_search = std::move(task.hints.for_search)};
  }
  if (question.is_tallied()) cover::tally_options(task.cover, lamps, sites, sites);
  return part_of(std::move(task), network.sites, std::move(symmetries), question);
}

}  // namespace

// Only the sizing of a whole search is slow on a large board, and the verbs that split need that.
Lowered lowered(const Counting& question, bool splits, Context& context) {
  const std::optional<cover::Range> lamps = question.further_lamps();
  if (!lamps) return {.obstacle = "the board cannot have that number of lamps"};
  const Index most_searched = splits ? kMostSearchedCells : INT64_MAX;
  if (has_segments(question.manner)) return by_segments(question, *lamps, most_searched, context);
  const Network whole = network_of(question, context);
  if (!whole.obstacle.empty()) return {.obstacle = whole.obstacle};
  const bool is_tied = question.options.lamps || question.options.distinct != Group::kNone;
  Lowered all;
  for (const Network& network : splits && !is_tied ? parts_of(whole) : std::vector{whole})
    all.parts.push_back(part_by_network(network, question, *lamps, most_searched, context));
  return all;
}

}  // namespace gridtally::light
