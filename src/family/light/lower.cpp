// The sweep holds a bit for each cell near its frontier: "lit so far". Here a king at K is next:
//
//     # # # # # #      #  lit, and forgotten
//     # 0 1 1 0 1      0  dark so far; K is the last chance of the first of them
//     1 1 K 0 0 1      1  lit so far
//     1 1 1 0 . .      .  out of the reach of all that are decided
//
// Lamps that keep apart need a bit for each site to come: "blocked so far". Where the reach goes
// both ways and every cell must be lit, that is the same bit.
#include "family/light/lower.hpp"
#include "base/pace.hpp"
#include "lattice/directions.hpp"

namespace gridtally::light {
namespace {

// By site: its own cell among the dark ones. Empty unless being lit is the same as being blocked.
std::vector<u32> own_dark_cells(const Network& network) {
  std::vector<u32> own;
  for (const Cell site : network.sites) {
    const auto found = std::ranges::lower_bound(network.dark, site);
    if (found == network.dark.end() || *found != site) return {};
    own.push_back(found - network.dark.begin());
  }
  std::vector<bool> is_site(network.dark.size());
  for (const u32 cell : own) is_site[cell] = true;
  std::vector<u32> lit, blocked;
  for (u32 site = 0; site < own.size(); ++site) {
    lit.assign(network.lights[site].begin(), network.lights[site].end());
    std::erase_if(lit, [&](u32 cell) { return !is_site[cell]; });
    blocked.assign(1, own[site]);
    for (const u32 other : network.clashes[site]) blocked.push_back(own[other]);
    std::ranges::sort(blocked);
    if (lit != blocked) return {};
  }
  return own;
}

// Each site that is left starts a group, which takes in the others that it can, in order.
std::vector<u32> groups_of(const Adjacency& clashes, const Context& context) {
  std::vector<u32> group_of(clashes.size(), cover::kNone), candidates;
  u32 groups = 0;
  Pace pace(context);
  for (u32 first = 0; first < clashes.size(); ++first) {
    if (group_of[first] != cover::kNone) continue;
    pace.spend(1 + std::ssize(clashes[first]));
    candidates.assign(clashes[first].begin(), clashes[first].end());
    std::erase_if(candidates, [&](u32 site) { return group_of[site] != cover::kNone; });
    group_of[first] = groups;
    while (!candidates.empty()) {
      pace.spend(std::ssize(candidates));
      const u32 member = candidates[0];
      group_of[member] = groups;
      std::erase_if(candidates,
                    [&](u32 site) { return !std::ranges::binary_search(clashes[member], site); });
    }
    ++groups;
  }
  return group_of;
}

void append_from(u32 first_item, std::span<const u32> numbers, std::vector<u32>& items) {
  for (const u32 number : numbers) items.push_back(first_item + number);
}

}  // namespace

cover::Order order_along(std::span<const Cell> cells, Course course, bool winds) {
  // A line, and a place in it.
  const auto position = [&](u32 place) {
    const auto [row, column] = cells[place];
    std::pair at(row, column);
    if (course == Course::kColumns) at = {column, row};
    if (course == Course::kDiagonals) at = {row + column, row};
    if (course == Course::kOtherDiagonals) at = {row - column, row};
    if (winds && at.first % 2 != 0) at.second = -at.second;
    return at;
  };
  cover::Order order(cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, position);
  return order;
}

cover::Order order_along(const Network& network, Course course, bool winds) {
  if (!network.geometry) return order_along(network.sites, course, winds);
  return gridtally::order_along(network.sites, *network.geometry, static_cast<int>(course), winds);
}

cover::Cover cover_for_sweep(const Network& network) {
  const u32 sites = network.sites.size(), first_blocked = sites + network.dark.size();
  cover::Cover cover{.seeks_order = false};
  cover.items.assign(sites, {0, cover::kMany});
  cover.items.resize(first_blocked, {1, cover::kMany});
  const bool has_clashes = !network.clashes.targets.empty();
  if (has_clashes) append_from(sites, own_dark_cells(network), cover.alone_on);
  const bool blocks = has_clashes && cover.alone_on.empty();
  if (blocks) cover.items.resize(first_blocked + sites, {0, cover::kMany});

  std::vector<u32> met;
  for (u32 site = 0; site < sites; ++site) {
    met.assign(1, site);
    append_from(sites, network.lights[site], met);
    if (blocks) {
      append_from(first_blocked, network.clashes[site], met);
      met.push_back(first_blocked + site);
      cover.alone_on.push_back(met.back());
      std::ranges::sort(met);
    }
    cover.add_option(met);
  }
  return cover;
}

cover::Cover cover_by_groups(const Network& network, bool fills, Context& context) {
  const std::vector<u32> group_of = groups_of(network.clashes, context);
  std::vector<Cell> firsts;  // by group
  for (u32 site = 0; site < group_of.size(); ++site)
    if (group_of[site] == firsts.size()) firsts.push_back(network.sites[site]);
  const Adjacency cliques = cliques_of(network.clashes, context);
  Adjacency others;  // the cliques that lie in no group
  for (Index c = 0; c < cliques.size(); ++c) {
    const auto is_elsewhere = [&](u32 site) { return group_of[site] != group_of[cliques[c][0]]; };
    if (std::ranges::any_of(cliques[c], is_elsewhere)) others.add_vertex(cliques[c]);
  }
  const Adjacency others_of = others.reversed(std::ssize(group_of));

  const u32 first_dark = firsts.size(), first_clique = first_dark + network.dark.size();
  cover::Cover cover{.seeks_order = false};
  cover.items.assign(first_dark, {fills ? 1 : 0, 1});
  cover.items.resize(first_clique, {1, cover::kMany});
  cover.items.resize(first_clique + others.size(), {0, 1});
  std::vector<u32> met;
  for (u32 site = 0; site < group_of.size(); ++site) {
    met.assign(1, group_of[site]);
    append_from(first_dark, network.lights[site], met);
    append_from(first_clique, others_of[site], met);
    cover.add_option(met);
  }
  for (u32 group = 0; group < first_dark && fills; ++group) cover.add_option({&group, 1});
  cover.orders = {order_along(firsts, Course::kRows), order_along(firsts, Course::kColumns)};
  return cover;
}

}  // namespace gridtally::light
