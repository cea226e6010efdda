// A biclique is two sets of segments, A and B, in which every one of A crosses every one of B:
//
//           b1    b2 b3
//     a1     x  .  x  x  #       x is a crossing. The second column is not in B,
//            .  #  .  .  .       since a wall parts it between a1 and a2.
//     a2     x  .  x  x  .
//
// If a segment of A has no lamp, its crossings are lit along B, so every segment of B has one.
// Either way, with |A| <= |B|, at least |A| lamps stand on the biclique. The relaxation of the
// program in rook.cpp does not know that: a third of a lamp on each cell of an open 2x2 board
// obeys all its rows, where two lamps are needed. So this file looks for rows of the form
//
//     lamps on the biclique + (|B| - |A|) has_lamp(a)  >=  |B|,     for one segment a of A.
//
// The lamps on it are those of its segments, less those on its crossings, which were counted twice.
// A row's breach is how far the relaxation's point falls short of it.
//
// The search is greedy, and may miss a broken row, which costs only strength. It starts from each
// cell that holds part of a lamp, and adds the segments that bring the fewest lamps. Each segment
// added costs a pass over the candidates, which are at most the cells of two segments. Memory is
// linear in the cells, besides the rows found.
#include "family/light/optimum/bicliques.hpp"

#include <set>

namespace gridtally::light {
namespace {

// A row that is broken by less would slow the simplex more than it raised the bound.
constexpr double kLeastBreach = 0.01;
// Candidates tried on each side, so that long segments cost little more than short ones.
constexpr std::size_t kMostTried = 8;
// Less of a lamp is only the solver's rounding, and so is a smaller gain.
constexpr double kLeastLamp = 1e-4;
constexpr double kLeastGain = 1e-6;
// A biclique whose breach has fallen by a whole lamp from its best is not grown further.
constexpr double kMostSetback = 1;

// The variables of the other segment through a cell, and of that cell's lamp.
struct Crossing {
  int segment, lamp;
};

// A segment that crosses all of the other side, and the lamps that it would add to the biclique.
struct Candidate {
  int segment;
  double lamps;
};

struct Biclique {
  std::array<std::vector<int>, 2> sides;             // A and B
  std::array<std::vector<Candidate>, 2> candidates;  // fewest lamps first
  double lamps = 0;
};

class Search {
 public:
  Search(const Adjacency& edges, Index rights, std::span<const double> values)
      : crossings(edges.size() + rights), point(values) {
    int lamp = std::ssize(crossings);
    for (int u = 0; u < edges.size(); ++u)
      for (const u32 right : edges[u]) {
        const int v = edges.size() + right;
        crossings[u].push_back({v, lamp});
        crossings[v].push_back({u, lamp});
        ++lamp;
      }
    for (auto& list : crossings) std::ranges::sort(list, {}, &Crossing::segment);
  }

  // Grows bicliques from each cell of the segment that holds part of a lamp.
  void start_from(int segment) {
    for (const auto& [other, lamp] : crossings[segment]) {
      if (point[lamp] < kLeastLamp) continue;
      const Biclique cell{
          .sides = {{{segment}, {other}}},
          .candidates = {candidates_along(other, segment), candidates_along(segment, other)},
          .lamps = point[segment] + point[other] - point[lamp]};
      for (const Candidate& second : leading(cell.candidates[1])) grow(with(cell, 1, second));
    }
  }

  std::vector<IntegerProgram::Row> rows;

 private:
  static std::span<const Candidate> leading(std::span<const Candidate> all) {
    return all.first(std::min(all.size(), kMostTried));
  }

  // The variable of the cell where two segments cross, if they do.
  std::optional<int> lamp_at(int segment, int other) const {
    const auto found = std::ranges::lower_bound(crossings[segment], other, {}, &Crossing::segment);
    if (found == crossings[segment].end() || found->segment != other) return std::nullopt;
    return found->lamp;
  }

  // The segments that cross this one, but for one.
  std::vector<Candidate> candidates_along(int segment, int but) const {
    std::vector<Candidate> found;
    for (const auto& [other, lamp] : crossings[segment])
      if (other != but) found.push_back({other, point[other] - point[lamp]});
    std::ranges::stable_sort(found, {}, &Candidate::lamps);
    return found;
  }

  // With one more segment. A candidate for the other side stays one only if it crosses that
  // segment, and the lamp at their crossing is now counted already.
  Biclique with(Biclique biclique, int side, Candidate added) const {
    biclique.sides[side].push_back(added.segment);
    biclique.lamps += added.lamps;
    std::erase_if(biclique.candidates[side],
                  [&](const Candidate& each) { return each.segment == added.segment; });
    std::vector<Candidate> crossed;
    for (const auto& [segment, lamps] : biclique.candidates[1 - side])
      if (const auto lamp = lamp_at(added.segment, segment))
        crossed.push_back({segment, lamps - point[*lamp]});
    std::ranges::stable_sort(crossed, {}, &Candidate::lamps);
    biclique.candidates[1 - side] = std::move(crossed);
    return biclique;
  }

  // The pair of candidates that cross, and add the fewest lamps. The second's count is as it will
  // be once the first is in.
  std::optional<std::array<Candidate, 2>> best_pair(const Biclique& biclique) const {
    std::optional<std::array<Candidate, 2>> best;
    double fewest = HUGE_VAL;
    for (const Candidate& a : leading(biclique.candidates[0]))
      for (const Candidate& b : leading(biclique.candidates[1])) {
        const auto lamp = lamp_at(a.segment, b.segment);
        if (!lamp) continue;
        const double lamps = a.lamps + b.lamps - point[*lamp];
        if (lamps < fewest) {
          fewest = lamps;
          best = {a, {b.segment, b.lamps - point[*lamp]}};
        }
      }
    return best;
  }

  // Takes a biclique of one segment by two. It grows first through squares, with |A| = |B|, a pair
  // of segments at a time. The most broken of those is kept, and then grows in B alone.
  void grow(Biclique biclique) {
    if (biclique.candidates[0].empty()) return;
    biclique = with(biclique, 0, biclique.candidates[0].front());
    Biclique best = biclique;
    while (const auto pair = best_pair(biclique)) {
      biclique = with(with(std::move(biclique), 0, (*pair)[0]), 1, (*pair)[1]);
      if (breach(biclique) > breach(best)) best = biclique;
      if (breach(biclique) < breach(best) - kMostSetback) break;
    }
    keep(best);
    // One more segment in B asks for 1 - has_lamp(a) more lamps, so it pays if it brings fewer.
    const double asked = 1 - point[dimmest(best.sides[0])];
    while (!best.candidates[1].empty() && best.candidates[1].front().lamps < asked - kLeastGain)
      best = with(best, 1, best.candidates[1].front());
    keep(best);
  }

  // The segment with the least of a lamp, which is the best choice of a.
  int dimmest(const std::vector<int>& segments) const {
    return *std::ranges::min_element(segments, {}, [&](int s) { return std::pair(point[s], s); });
  }

  double breach(const Biclique& biclique) const {
    const auto& [few, many] = biclique.sides;
    const double excess = std::ssize(many) - std::ssize(few);
    return std::ssize(many) - biclique.lamps - excess * point[dimmest(few)];
  }

  // Adds the biclique's row, if it is broken and new.
  void keep(const Biclique& biclique) {
    if (breach(biclique) < kLeastBreach) return;
    const auto& [few, many] = biclique.sides;
    IntegerProgram::Row row{.lowest = static_cast<double>(many.size()), .highest = HUGE_VAL};
    const int lifted = dimmest(few);
    for (const int a : few) {
      row.terms.emplace_back(a, a == lifted ? 1 + many.size() - few.size() : 1);
      for (const int b : many)
        if (const auto lamp = lamp_at(a, b)) row.terms.emplace_back(*lamp, -1);
    }
    for (const int b : many) row.terms.emplace_back(b, 1);
    std::ranges::sort(row.terms);
    if (seen.insert(row.terms).second) rows.push_back(std::move(row));
  }

  std::vector<std::vector<Crossing>> crossings;  // by segment, in the order of the other
  std::span<const double> point;
  std::set<std::vector<std::pair<int, double>>> seen;
};

}  // namespace

std::vector<IntegerProgram::Row> broken_bicliques(const Adjacency& edges, Index rights,
                                                  std::span<const double> point,
                                                  const Context& context) {
  Search search(edges, rights, point);
  for (int s = 0; s < edges.size() + rights && !context.must_stop(); ++s) search.start_from(s);
  return std::move(search.rows);
}

}  // namespace gridtally::light
