// Lamps that keep apart are a matching in the graph whose vertices are segments and whose edges are
// cells. They light everything if it is maximal, and the fewest lamps can always be placed apart.
//
//        x y z
//     a  . # .  b      The row segments are a, b and c, and the column segments x, y and z.
//     c  . . .         The five cells are the edges a-x, b-z, c-x, c-y and c-z.
//
// So the most lamps are a maximum matching (engine/solvers/matching.hpp), in memory linear in the
// cells. The fewest are a smallest maximal matching, which is NP-hard. Each connected part of the
// board is an integer program for CBC, started from a greedy answer and tightened by bicliques.cpp.
// CBC is slow to improve on that answer, so under a deadline a local search runs beside it.
#include "family/light/optimum/optimum.hpp"

#include "engine/solvers/integer_program.hpp"
#include "engine/solvers/matching.hpp"
#include "family/light/optimum/bicliques.hpp"
#include "family/light/optimum/local_search.hpp"
#include "family/light/rays.hpp"

#include <queue>

namespace gridtally::light {
namespace {

// Some of the cells, as edges from their row segments to their column segments.
struct Subgraph {
  Subgraph(const Segments& segments, std::vector<u32> cells_in_order)
      : places(std::move(cells_in_order)) {
    std::vector<u32> columns(places.size());
    std::ranges::transform(places, columns.begin(),
                           [&](u32 place) { return segments.down[place]; });
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    rights = std::ssize(columns);
    for (std::size_t e = 0; e < places.size(); ++e) {
      edges.targets.push_back(std::ranges::lower_bound(columns, segments.down[places[e]]) -
                              columns.begin());
      if (e + 1 == places.size() || segments.across[places[e + 1]] != segments.across[places[e]])
        edges.end_vertex();
    }
  }

  std::vector<u32> places_of(const Matching& matching) const {
    std::vector<u32> matched;
    for (Index u = 0; u < edges.size(); ++u)
      for (u32 e = edges.starts[u]; e < edges.starts[u + 1]; ++e)
        if (edges.targets[e] == matching.of_left[u]) matched.push_back(places[e]);
    return matched;
  }

  std::vector<u32> places;  // by edge
  Adjacency edges;
  Index rights;
};

// Each time, the lamp that lights the most dark cells. Returns the values of program_for's
// variables.
//
// A lamp's gain only falls as others are placed. So the queue may hold stale gains: one that comes
// to the top is put back with its true value, and one that is still true there is the best.
std::vector<i64> greedy_lamps(const Subgraph& graph) {
  const Index lefts = graph.edges.size();
  const Index segments = lefts + graph.rights;
  std::vector<Index> dark(segments);  // cells, in a segment that has no lamp
  std::vector<std::vector<u32>> neighbours(segments);
  for (u32 u = 0; u < lefts; ++u)
    for (const u32 right : graph.edges[u]) {
      const u32 v = lefts + right;
      neighbours[u].push_back(v);
      neighbours[v].push_back(u);
      ++dark[u];
      ++dark[v];
    }
  using Entry = std::tuple<Index, u32, u32>;  // minus the gain, the row segment, and the edge
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (u32 u = 0; u < lefts; ++u)
    for (u32 e = graph.edges.starts[u]; e < graph.edges.starts[u + 1]; ++e)
      queue.emplace(-dark[u] - dark[lefts + graph.edges.targets[e]], u, e);
  std::vector<i64> values(segments + graph.places.size());
  while (!queue.empty()) {
    const auto [minus_gain, u, e] = queue.top();
    queue.pop();
    const u32 v = lefts + graph.edges.targets[e];
    if (values[u] != 0 || values[v] != 0) continue;
    if (-minus_gain > dark[u] + dark[v]) {
      queue.emplace(-dark[u] - dark[v], u, e);
      continue;
    }
    values[segments + e] = 1;
    for (const u32 segment : {u, v}) {
      values[segment] = 1;
      for (const u32 other : neighbours[segment]) --dark[other];
    }
  }
  return values;
}

// A variable for each segment, "it has a lamp", and then one for each cell, "a lamp is here":
//
//     minimise the row segments that have a lamp, where
//     has_lamp(s) = the sum of lamp(cell) over its cells     for each segment s
//     has_lamp(u) + has_lamp(v) - lamp(cell) >= 1            for each cell, in segments u and v
//
// Only has_lamp need be whole, since a bipartite matching then comes out whole by itself. Taking a
// cell's own lamp off its two segments makes the relaxation much tighter.
IntegerProgram program_for(const Subgraph& graph, const Context& context) {
  const int lefts = graph.edges.size();
  IntegerProgram program{.confirms = true};
  for (Index s = 0; s < lefts + graph.rights; ++s) {
    const int has_lamp = program.add({.lowest = 0, .highest = 1, .cost = s < lefts ? 1.0 : 0.0});
    program.rows.push_back({.terms = {{has_lamp, -1}}, .lowest = 0, .highest = 0});
  }
  for (int u = 0; u < lefts; ++u)
    for (const u32 right : graph.edges[u]) {
      const int v = lefts + right;
      const int lamp = program.add({.lowest = 0, .highest = 1, .whole = false});
      for (const int segment : {u, v}) program.rows[segment].terms.emplace_back(lamp, 1);
      program.rows.push_back(
          {.terms = {{u, 1}, {v, 1}, {lamp, -1}}, .lowest = 1, .highest = HUGE_VAL});
    }
  // A cell that is a whole segment one way can be lit only along the other.
  for (int u = 0; u < lefts; ++u)
    for (const u32 right : graph.edges[u]) {
      if (program.rows[u].terms.size() == 2) program.variables[lefts + right].lowest = 1;
      if (program.rows[lefts + right].terms.size() == 2) program.variables[u].lowest = 1;
    }
  program.cuts = [&graph, &context](std::span<const double> point) {
    return broken_bicliques(graph.edges, graph.rights, point, context);
  };
  return program;
}

// On the number of lamps. The first may rest on CBC's floating point.
struct LampBounds {
  Index rounded = 0, exact = 0;
};

// Appends the lamps of one connected part.
LampBounds light_part(const Segments& segments, const Subgraph& graph, std::vector<u32>& lamps,
                      Context& context) {
  // Past the deadline there must still be an answer, so the matchings are not timed.
  Run untimed = context.run();
  untimed.deadline.reset();
  Context finishing(untimed);
  const Index lefts = graph.edges.size();
  const std::vector<u32> most =
      graph.places_of(maximum_matching(graph.edges, graph.rights, finishing));
  // Where every row meets every column, all maximal matchings have one size.
  if (lefts * graph.rights == std::ssize(graph.places)) {
    lamps.insert(lamps.end(), most.begin(), most.end());
    return {std::ssize(most), std::ssize(most)};
  }
  const std::vector<i64> greedy = greedy_lamps(graph);
  const IntegerProgram::Result result = context.out_of_time()
                                            ? IntegerProgram::Result()
                                            : program_for(graph, context).minimise(context, greedy);
  const std::vector<i64>& chosen = result.values ? *result.values : greedy;
  // The solver's lamps may be fractions, so they are matched afresh among the chosen segments.
  std::vector<u32> between;
  for (Index u = 0; u < lefts; ++u)
    for (u32 e = graph.edges.starts[u]; e < graph.edges.starts[u + 1]; ++e)
      if (chosen[u] != 0 && chosen[lefts + graph.edges.targets[e]] != 0)
        between.push_back(graph.places[e]);
  const Subgraph used(segments, std::move(between));
  const std::vector<u32> found =
      used.places_of(maximum_matching(used.edges, used.rights, finishing));
  lamps.insert(lamps.end(), found.begin(), found.end());
  // A maximal matching touches every edge of a maximum one, and at most two with each of its own.
  const double by_matching = ceil_div(std::ssize(most), 2);
  const double exact = std::max(result.exact_bound, by_matching);
  const auto capped = [&](double bound) {
    return std::llround(std::min<double>(bound, found.size()));
  };
  return {capped(std::max(result.whole_bound(), exact)), capped(exact)};
}

// Until `is_done`, half the time has gone, or it has long gained nothing. It gives up if the graph
// of the lamps is too large.
std::optional<Cells> lamps_by_swaps(const Cells& cells, const Segments& segments,
                                    const std::atomic<bool>& is_done, Context& context) {
  constexpr double kMostLinks = 2e7, kSlice = 0.005, kPatiencePerLink = 1e-4;
  const auto start = Context::Clock::now();
  const auto end = start + (context.run().deadline.value_or(start) - start) / 2;
  double links = 0;
  for (Index s = 0; s < segments.size(); ++s) links += std::pow(segments.members[s].size(), 2);
  constexpr double kBytesPerLink = 200;  // which leaves most of the memory to CBC
  if (links > kMostLinks || !context.has_room(kBytesPerLink * links)) return {};
  Context untimed({.threads = 1, .cancel = context.run().cancel});
  const Network network = network_of(Board(cells), {}, /*apart=*/true, /*partial=*/false, untimed);
  const std::unique_ptr<LocalSearch> search = search_for_fewest(network);
  const auto lamps = [&] { return search->best().value_or(std::vector<u32>()); };
  double idle = 0;
  while (idle < kPatiencePerLink * links && !is_done && Context::Clock::now() < end) {
    untimed.check();
    const std::size_t before = lamps().size();
    search->work(kSlice);
    idle = lamps().size() < before ? 0 : idle + kSlice;
  }
  Cells found(cells.rows(), cells.columns());
  for (const u32 site : lamps()) found(network.sites[site].row, network.sites[site].column) = 1;
  return found;
}

Placement checked(const Cells& cells, std::vector<u32> places, Index bound,
                  const std::string& method) {
  Placement placement{.value = std::ssize(places), .bound = bound, .route = {method, ""}};
  std::ranges::sort(places);
  for (const u32 place : places) placement.lamps.push_back(cell_at(cells, place));
  const Shine light = shine(cells, placement.lamps);
  if (light.lit != cells || !light.clashes.empty() || !light.on_walls.empty())
    throw VerifyFailed("the lamps that were found break a rule");
  return placement;
}

}  // namespace

Placement most_lamps(const Cells& cells, Context& context) {
  const Segments segments(cells);
  const auto row_cells =
      std::span(segments.members.targets).first(segments.members.starts[segments.in_rows]);
  const Subgraph graph(segments, {row_cells.begin(), row_cells.end()});
  const Matching matching = maximum_matching(graph.edges, graph.rights, context);
  std::vector<u32> free;
  for (u32 u = 0; u < graph.edges.size(); ++u)
    if (matching.of_left[u] == Matching::kFree) free.push_back(u);
  reached_from(std::move(free), graph.edges, matching);  // throws if a path could add a lamp
  return checked(cells, graph.places_of(matching),
                 graph.edges.size() - std::ranges::count(matching.of_left, Matching::kFree),
                 "matching");
}

Placement fewest_lamps(const Cells& cells, Context& context) {
  const Segments segments(cells);
  Components joined(segments.size());
  for (Index i = 0; i < cells.size(); ++i)
    if (cells[i] != 0) joined.join(segments.across[i], segments.down[i]);
  std::vector<std::vector<u32>> parts(segments.in_rows);
  for (u32 i = 0; i < cells.size(); ++i)
    if (cells[i] != 0) parts[joined[segments.across[i]]].push_back(i);
  // Small parts first, so that a deadline finds as many as possible done.
  std::ranges::stable_sort(parts, {}, [](const auto& part) { return part.size(); });
  std::erase_if(parts, [](const auto& part) { return part.empty(); });
  std::vector<std::vector<u32>> lamps_of(parts.size());
  LampBounds bounds;
  std::atomic<bool> is_done = false;
  const auto solve = [&] {
    for (std::size_t p = 0; p < parts.size(); ++p) {
      const LampBounds own =
          light_part(segments, Subgraph(segments, parts[p]), lamps_of[p], context);
      bounds = {bounds.rounded + own.rounded, bounds.exact + own.exact};
    }
    is_done = true;
  };
  std::optional<Cells> swapped;
  const auto search = [&] { swapped = lamps_by_swaps(cells, segments, is_done, context); };
  if (context.run().deadline && count_open(cells) < cells.size())
    context.for_each(2, [&](Index task) { task == 0 ? search() : solve(); });
  else
    solve();

  std::vector<u32> lamps;
  for (std::size_t p = 0; p < parts.size(); ++p) {
    std::vector<u32>& others = parts[p];
    if (swapped) std::erase_if(others, [&](u32 place) { return (*swapped)[place] == 0; });
    const auto& fewer = swapped && others.size() < lamps_of[p].size() ? others : lamps_of[p];
    lamps.insert(lamps.end(), fewer.begin(), fewer.end());
  }
  if (std::ssize(lamps) < bounds.rounded)
    throw VerifyFailed("there are fewer lamps than was thought possible");
  Placement placement = checked(cells, std::move(lamps), bounds.rounded, "cbc");
  placement.rests_on_rounding = bounds.exact < bounds.rounded;
  return placement;
}

}  // namespace gridtally::light
