// Each part of the network is a cover for solve/optimum, whose options are the lamps. A local
// search that knows the network takes the place of the general one.
//
// Where the clashes form a bipartite graph, as those of neighbours or knights do, the most lamps
// come from a matching, by Konig's theorem.
#include "engine/solvers/matching.hpp"
#include "family/light/lower.hpp"
#include "family/light/optimum/local_search.hpp"
#include "family/light/optimum/optimum.hpp"

#include <algorithm>

namespace gridtally::light {
namespace {

// By site: 0 or 1, so that sites which clash differ. Nothing if that cannot be. The part is
// connected.
std::optional<std::vector<u8>> two_colours(const Adjacency& clashes) {
  constexpr u8 kUnseen = 2;
  std::vector<u8> colours(clashes.size(), kUnseen);
  std::vector<u32> queue{0};
  colours[0] = 0;
  for (std::size_t done = 0; done < queue.size(); ++done)
    for (const u32 site = queue[done]; const u32 other : clashes[site]) {
      if (colours[other] == colours[site]) return {};
      if (std::exchange(colours[other], 1 - colours[site]) == kUnseen) queue.push_back(other);
    }
  return colours;
}

// Every edge of a matching has a site without a lamp. These sites leave out no more than that:
// those of colour 0 that alternating paths reach from the unmatched ones, and all that clash with
// none of them.
std::vector<u32> most_by_matching(const Adjacency& clashes, const std::vector<u8>& colours,
                                  Context& context) {
  Adjacency edges;
  for (u32 site = 0; site < clashes.size(); ++site)
    edges.add_vertex(colours[site] == 0 ? clashes[site] : std::span<const u32>());
  const Matching matching = maximum_matching(edges, clashes.size(), context);
  std::vector<u32> unmatched;
  for (u32 site = 0; site < clashes.size(); ++site)
    if (colours[site] == 0 && matching.of_left[site] == Matching::kFree) unmatched.push_back(site);
  std::vector<u32> lamps = reached_from(std::move(unmatched), edges, matching);
  std::vector<u8> is_free = colours;
  for (const u32 site : lamps)
    for (const u32 other : clashes[site]) is_free[other] = 0;
  for (u32 site = 0; site < clashes.size(); ++site)
    if (is_free[site] != 0) lamps.push_back(site);
  if (std::ssize(lamps) != std::ranges::count(matching.of_left, Matching::kFree))
    throw VerifyFailed("the lamps and the matching do not add up to the sites");
  return lamps;
}

class Swaps final : public cover::Solver {
 public:
  Swaps(std::unique_ptr<LocalSearch> search, cover::Minimisation& problem)
      : search_(std::move(search)), problem_(problem) {
    offer_if_better();
  }

  bool work(double seconds) override {
    constexpr double kSlice = 0.02;
    for (double left = seconds; left > 0 && !problem_.is_settled(); left -= kSlice) {
      problem_.context.check();
      search_->work(std::min(left, kSlice));
      offer_if_better();
    }
    return true;
  }

 private:
  void offer_if_better() {
    const auto& best = search_->best();
    if (best && std::exchange(lamps_offered_, std::ssize(*best)) != std::ssize(*best))
      cover::complete_greedily(problem_, *best);
  }

  std::unique_ptr<LocalSearch> search_;
  cover::Minimisation& problem_;
  Index lamps_offered_ = -1;
};

cover::ValuedCover valued(const Network& network, bool fewest, Context& context) {
  const auto add_swaps = [&network, fewest](cover::Portfolio& all) {
    auto search = fewest ? search_for_fewest(network) : search_for_most(network);
    std::ranges::find(all.members, "repair", &cover::Portfolio::Member::name)->solver =
        std::make_unique<Swaps>(std::move(search), all.problem);
  };
  return {cover_by_groups(network, /*fills=*/false, context),
          {std::vector<i32>(network.sites.size(), 1)},
          add_swaps};
}

double size_of(const Network& network) {
  return network.sites.size() + network.lights.targets.size() + network.clashes.targets.size();
}

void add_lamps(const Network& network, std::span<const u32> sites, Placement& placement) {
  for (const u32 site : sites) placement.lamps.push_back(network.sites[site]);
}

}  // namespace

Placement optimum_of_network(const Optimum& question, const cover::Attempt& attempt,
                             Context& context) {
  constexpr double kBytesPerLink = 60;  // in all the solvers' copies
  const auto& [board, manner, fewest, apart, detour] = question;
  const Cells cells = cells_of(board, context);
  const Network whole = network_of(board, manner, apart, /*partial=*/!fewest, context);
  if (!whole.obstacle.empty()) throw NoSolution("there is no such placement: " + whole.obstacle);
  context.require_memory(kBytesPerLink * size_of(whole), "the graph of the lamps");
  std::vector<Network> networks = parts_of(whole);
  // The last names the method.
  std::ranges::stable_sort(networks, {}, size_of);

  Placement placement{.lamps = manner.given, .route = {fewest ? "search" : "matching", ""}};
  std::vector<const Network*> searched;
  std::vector<cover::ValuedCover> parts;
  for (const Network& network : networks) {
    if (fewest && network.dark.empty()) continue;
    if (const auto colours = fewest ? std::nullopt : two_colours(network.clashes)) {
      add_lamps(network, most_by_matching(network.clashes, *colours, context), placement);
      continue;
    }
    searched.push_back(&network);
    parts.push_back(valued(network, fewest, context));
  }
  const cover::Extremum found = cover::optimum(
      std::move(parts), fewest ? cover::Wants::kLeast : cover::Wants::kMost, attempt, context);
  if (!found.solutions && found.rests_on_rounding)
    throw NoSolution("CBC finds no such placement, in floating point, which is no proof");
  if (!found.solutions) throw NoSolution("no lamps that keep apart light every cell");

  placement.bound = std::ssize(placement.lamps) + found.bound;
  placement.rests_on_rounding = found.rests_on_rounding;
  if (!searched.empty()) placement.route.method = found.prover;
  for (std::size_t part = 0; part < searched.size(); ++part)
    add_lamps(*searched[part], (*found.solutions)[part], placement);
  std::ranges::sort(placement.lamps);
  placement.value = std::ssize(placement.lamps);
  require_placement(cells, placement.lamps, manner, apart, /*partial=*/!fewest, context);
  return placement;
}

}  // namespace gridtally::light
