#include "family/light/network.hpp"

#include "base/pace.hpp"

namespace gridtally::light {
namespace {

constexpr u32 kLeftOut = UINT32_MAX;

// Lists the marked cells, and returns the number that each has in that list.
Grid<u32> numbered(const Cells& marks, std::vector<Cell>& list) {
  Grid<u32> numbers(marks.rows(), marks.columns(), kLeftOut);
  for (Index i = 0; i < marks.size(); ++i) {
    if (marks[i] == 0) continue;
    numbers[i] = list.size();
    list.push_back(cell_at(marks, i));
  }
  return numbers;
}

template <class Numbers>
void append_numbers(std::span<const u32> places, const Numbers& numbers, std::vector<u32>& list) {
  for (const u32 place : places)
    if (numbers[place] != kLeftOut) list.push_back(numbers[place]);
}

void add_sorted(Adjacency& graph, std::vector<u32>& list) {
  std::ranges::sort(list);
  graph.add_vertex({list.begin(), std::unique(list.begin(), list.end())});
  list.clear();
}

// Gives `part` the lists of one site, in its own numbers.
void add_site(const Network& whole, u32 site, const std::vector<u32>& site_number,
              const std::vector<u32>& dark_number, Network& part) {
  append_numbers(whole.lights[site], dark_number, part.lights.targets);
  append_numbers(whole.clashes[site], site_number, part.clashes.targets);
  part.lights.end_vertex();
  part.clashes.end_vertex();
}

// A lamp cannot stand on another, nor, if they keep apart, where either would light the other.
Cells free_cells(const Cells& cells, const Cells& given, const Manner& manner, bool apart,
                 Context& context) {
  Cells free = cells;
  for (Index i = 0; i < cells.size(); ++i) free[i] -= given[i];
  if (!apart) return free;
  for (const Stencil& stencil : {manner.stencil, manner.stencil.reversed()}) {
    const Grid<u32> near = marks_reached_backwards(cells, given, stencil, manner.wrap, context);
    for (Index i = 0; i < cells.size(); ++i)
      if (near[i] > 0) free[i] = 0;
  }
  return free;
}

std::string unreachable_cell(const Network& network, const Board& board) {
  std::vector<bool> is_reached(network.dark.size());
  for (const u32 cell : network.lights.targets) is_reached[cell] = true;
  const auto first = std::find(is_reached.begin(), is_reached.end(), false);
  if (first == is_reached.end()) return {};
  return "no lamp can light " + describe(network.dark[first - is_reached.begin()], board);
}

}  // namespace

Network network_of(const Board& board, const Manner& manner, bool apart, bool partial,
                   Context& context) {
  // With the copies that a method makes.
  constexpr double kBytesPerCell = 100, kBytesPerLink = 24;
  context.require_memory(kBytesPerCell * area(board), "the graph of the lamps");
  const Cells cells = cells_of(board, context);
  const Inspection given = inspect(cells, manner.given, manner, context, true);
  Network network{.geometry = manner.stencil.geometry};
  const Grid<u32> site_at = numbered(
      free_cells(cells, marked(cells, manner.given), manner, apart, context), network.sites);
  const Grid<u32> dark_at =
      numbered(marked(cells, partial ? std::span<const Cell>() : given.dark), network.dark);

  Reacher forwards(cells, manner.stencil, manner.wrap);
  Reacher backwards(cells, manner.stencil.reversed(), manner.wrap);
  const bool is_mutual = manner.stencil.is_mutual();
  std::vector<u32> list;
  Pace pace(context);
  for (const Cell site : network.sites) {
    const u32 place = site.row * cells.columns() + site.column;
    const std::span<const u32> reached = forwards.from(place);
    if (pace.is_due(1 + std::ssize(reached) + std::ssize(manner.stencil.leaps))) {
      context.check();
      const double links = network.lights.targets.size() + network.clashes.targets.size();
      context.require_memory(kBytesPerLink * links, "the graph of the lamps");
    }
    append_numbers(reached, dark_at, list);
    if (!manner.total) append_numbers({&place, 1}, dark_at, list);
    add_sorted(network.lights, list);
    if (apart) append_numbers(reached, site_at, list);
    if (apart && !is_mutual) append_numbers(backwards.from(place), site_at, list);
    add_sorted(network.clashes, list);
  }
  network.obstacle = apart && !given.clashing.empty()
                         ? "another lamp lights the one at " + describe(given.clashing[0], board)
                         : unreachable_cell(network, board);
  return network;
}

std::vector<Network> parts_of(const Network& network) {
  const u32 sites = network.sites.size();
  Components joined(sites + std::ssize(network.dark));
  for (u32 site = 0; site < sites; ++site) {
    for (const u32 cell : network.lights[site]) joined.join(site, sites + cell);
    for (const u32 other : network.clashes[site]) joined.join(site, other);
  }

  std::vector<Network> parts;
  std::vector<u32> part_of(sites), site_number(sites), dark_number(network.dark.size());
  for (u32 site = 0; site < sites; ++site) {
    part_of[site] = joined[site] == site ? parts.size() : part_of[joined[site]];
    if (joined[site] == site) parts.push_back({.geometry = network.geometry});
    site_number[site] = parts[part_of[site]].sites.size();
    parts[part_of[site]].sites.push_back(network.sites[site]);
  }
  for (u32 cell = 0; cell < network.dark.size(); ++cell) {
    std::vector<Cell>& dark = parts[part_of[joined[sites + cell]]].dark;
    dark_number[cell] = dark.size();
    dark.push_back(network.dark[cell]);
  }
  for (u32 site = 0; site < sites; ++site)
    add_site(network, site, site_number, dark_number, parts[part_of[site]]);
  return parts;
}

Network within(const Network& network, std::span<const u32> sites) {
  Network window{.geometry = network.geometry};
  if (sites.empty()) return window;
  std::vector<u32> site_number(network.sites.size(), kLeftOut);
  std::vector<bool> is_lit(network.dark.size());
  for (const u32 site : sites) {
    site_number[site] = window.sites.size();
    window.sites.push_back(network.sites[site]);
    for (const u32 cell : network.lights[site]) is_lit[cell] = true;
  }
  const auto [left, right] = std::ranges::minmax(window.sites, {}, &Cell::column);
  const bool is_whole = sites.size() == network.sites.size();
  std::vector<u32> dark_number(network.dark.size(), kLeftOut);
  for (u32 cell = 0; cell < network.dark.size(); ++cell) {
    const auto [row, column] = network.dark[cell];
    const bool is_inside = row >= window.sites.front().row && row <= window.sites.back().row &&
                           column >= left.column && column <= right.column;
    if (!is_lit[cell] || !(is_inside || is_whole)) continue;
    dark_number[cell] = window.dark.size();
    window.dark.push_back(network.dark[cell]);
  }
  for (const u32 site : sites) add_site(network, site, site_number, dark_number, window);
  return window;
}

// A clash that no clique holds yet starts one. It then takes in any site that clashes with all its
// members, first those whose clash with the first member is new too.
Adjacency cliques_of(const Adjacency& clashes, Context& context) {
  std::vector<bool> is_held(clashes.targets.size());
  const auto edge = [&](u32 from, u32 to) {
    return clashes.starts[from] +
           (std::ranges::lower_bound(clashes[from], to) - clashes[from].begin());
  };
  Adjacency cliques;
  std::vector<u32> members, candidates;
  Pace pace(context);
  for (u32 site = 0; site < clashes.size(); ++site) {
    pace.spend(1 + std::ssize(clashes[site]));
    const auto is_new = [&](u32 other) { return !is_held[edge(site, other)]; };
    while (std::ranges::any_of(clashes[site], is_new)) {
      members.assign(1, site);
      candidates.assign(clashes[site].begin(), clashes[site].end());
      std::stable_partition(candidates.begin(), candidates.end(), is_new);
      while (!candidates.empty()) {
        pace.spend(std::ssize(candidates));
        members.push_back(candidates[0]);
        std::erase_if(candidates, [&](u32 other) {
          return !std::ranges::binary_search(clashes[members.back()], other);
        });
      }
      for (const u32 a : members) {
        pace.spend(std::ssize(members));
        for (const u32 b : members)
          if (a != b) is_held[edge(a, b)] = true;
      }
      add_sorted(cliques, members);
    }
  }
  return cliques;
}

}  // namespace gridtally::light
