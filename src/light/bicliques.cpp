#include "light/bicliques.hpp"

#include <set>

namespace gridtally::light {
namespace {

constexpr double kLeastBreach = 0.01;
constexpr std::size_t kMostTried = 8;  // so that long segments cost little more than short ones

struct Crossing {
  int segment, lamp;
};

// A segment that crosses all of the other side, and the lamps that it would add to the biclique.
struct Candidate {
  int segment;
  double lamps;
};

struct Biclique {
  std::array<std::vector<int>, 2> sides;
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
        crossings[u].push_back({v, lamp}), crossings[v].push_back({u, lamp++});
      }
    for (auto& list : crossings) std::ranges::sort(list, {}, &Crossing::segment);
  }

  // Grows bicliques from each cell of the segment that holds part of a lamp.
  void start_from(int segment) {
    for (const auto& [other, lamp] : crossings[segment]) {
      if (point[lamp] < 1e-4) continue;
      const Biclique cell{{{{segment}, {other}}},
                          {candidates_along(other, segment), candidates_along(segment, other)},
                          point[segment] + point[other] - point[lamp]};
      for (const Candidate& second : leading(cell.candidates[1])) grow(with(cell, 1, second));
    }
  }

  std::vector<IntegerProgram::Row> rows;

 private:
  static std::span<const Candidate> leading(std::span<const Candidate> all) {
    return all.first(std::min(all.size(), kMostTried));
  }

  std::optional<int> lamp_at(int segment, int other) const {
    const auto found = std::ranges::lower_bound(crossings[segment], other, {}, &Crossing::segment);
    if (found == crossings[segment].end() || found->segment != other) return std::nullopt;
    return found->lamp;
  }

  std::vector<Candidate> candidates_along(int segment, int but) const {
    std::vector<Candidate> found;
    for (const auto& [other, lamp] : crossings[segment])
      if (other != but) found.push_back({other, point[other] - point[lamp]});
    std::ranges::stable_sort(found, {}, &Candidate::lamps);
    return found;
  }

  Biclique with(Biclique biclique, int side, Candidate added) const {
    biclique.sides[side].push_back(added.segment), biclique.lamps += added.lamps;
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
      for (const Candidate& b : leading(biclique.candidates[1]))
        if (const auto lamp = lamp_at(a.segment, b.segment))
          if (const double lamps = a.lamps + b.lamps - point[*lamp]; lamps < fewest)
            fewest = lamps, best = {a, {b.segment, b.lamps - point[*lamp]}};
    return best;
  }

  // Takes a biclique with one segment more on its second side, and keeps the most broken of the
  // squares that it grows into.
  void grow(Biclique biclique) {
    if (biclique.candidates[0].empty()) return;
    biclique = with(biclique, 0, biclique.candidates[0].front());
    Biclique worst = biclique;
    while (const auto pair = best_pair(biclique)) {
      biclique = with(with(std::move(biclique), 0, (*pair)[0]), 1, (*pair)[1]);
      if (breach(biclique) > breach(worst)) worst = biclique;
      if (breach(biclique) < breach(worst) - 1) break;
    }
    keep(worst);
    // If a segment of the first side has no lamp, all of the second has, however many those are.
    const double lampless = 1 - point[dimmest(worst.sides[0])];
    while (!worst.candidates[1].empty() && worst.candidates[1].front().lamps < lampless - 1e-6)
      worst = with(worst, 1, worst.candidates[1].front());
    keep(worst);
  }

  int dimmest(const std::vector<int>& segments) const {
    return *std::ranges::min_element(segments, {}, [&](int s) { return std::pair(point[s], s); });
  }

  double breach(const Biclique& biclique) const {
    const auto& [few, many] = biclique.sides;
    const double excess = std::ssize(many) - std::ssize(few);
    return std::ssize(many) - biclique.lamps - excess * point[dimmest(few)];
  }

  void keep(const Biclique& biclique) {
    if (breach(biclique) < kLeastBreach) return;
    const auto& [few, many] = biclique.sides;
    IntegerProgram::Row row{{}, static_cast<double>(many.size()), HUGE_VAL};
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

  std::vector<std::vector<Crossing>> crossings;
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
