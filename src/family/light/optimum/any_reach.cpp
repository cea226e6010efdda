// Each part of the network is a quest for the cover's engines, beside which a local search finds
// good placements and a relaxation bounds them.
//
// For the fewest lamps, a lamp costs 1. For the most, the sites fall into groups that can each hold
// one lamp, and a group without one costs 1. Where the clashes form a bipartite graph, as those of
// neighbours or knights do, the most lamps come from a matching, by Konig's theorem.
#include "engine/solvers/matching.hpp"
#include "engine/solvers/relaxation.hpp"
#include "family/light/lower.hpp"
#include "family/light/optimum/branching.hpp"
#include "family/light/optimum/local_search.hpp"
#include "family/light/optimum/optimum.hpp"
#include "solve/optimum/portfolio.hpp"

#include <deque>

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

// One part, with its lamps as options and their number as a cost.
struct Part {
  Part(const Network& of, bool fewest, Context& context)
      : network(of),
        is_for_fewest(fewest),
        cover(cover_by_groups(network, /*fills=*/!fewest, context)),
        quest(cover, goal(), /*detour=*/false, context) {}

  Index groups() const { return std::ssize(cover.orders[0]); }
  // Either gives the other.
  Index cost_or_lamps(Index number) const { return is_for_fewest ? number : groups() - number; }

  cover::Goal goal() const {
    cover::Goal goal{std::vector<i32>(network.sites.size(), is_for_fewest ? 1 : 0)};
    goal.costs.resize(cover.options.size(), 1);
    return goal;
  }

  void offer(std::vector<u32> lamps) {
    if (!is_for_fewest) {
      std::vector<bool> has_lamp(groups());
      for (const u32 site : lamps) has_lamp[cover.options[site][0]] = true;
      for (u32 group = 0; group < has_lamp.size(); ++group)
        if (!has_lamp[group]) lamps.push_back(network.sites.size() + group);
    }
    quest.offer(std::move(lamps));
  }

  const Network& network;
  const bool is_for_fewest;
  const cover::Cover cover;
  cover::Quest quest;
};

class Searching final : public cover::Engine {
 public:
  explicit Searching(Part& part)
      : part_(part),
        search_((part.is_for_fewest ? search_for_fewest : search_for_most)(part.network)) {
    offer_news();
  }

  bool work(double seconds) override {
    constexpr double kSlice = 0.02;
    // Turns that gain nothing grow shorter, since the best may be the optimum already.
    constexpr double kLeastZeal = 0.25;
    double left = seconds * zeal_;
    zeal_ = std::max(zeal_ / 2, kLeastZeal);
    while (left > 0 && !part_.quest.is_settled()) {
      part_.quest.context.check();
      search_->work(std::min(left, kSlice));
      left -= kSlice;
      offer_news();
    }
    return true;
  }

 private:
  void offer_news() {
    const auto& best = search_->best();
    if (!best || part_.cost_or_lamps(std::ssize(*best)) > part_.quest.ceiling()) return;
    part_.offer(*best);
    zeal_ = 1;
  }

  Part& part_;
  std::unique_ptr<LocalSearch> search_;
  double zeal_ = 1;
};

class Bounding final : public cover::Engine {
 public:
  explicit Bounding(Part& part) : part_(part), relaxation_(relaxation_of(part)) {}

  bool work(double seconds) override {
    constexpr Index kLeastIdleRounds = 25;
    seconds_left_ += seconds;
    cover::Quest& quest = part_.quest;
    // The first round is never put off, so that even a short run has a bound.
    while (!quest.is_settled() && (rounds_ == 0 || seconds_left_ > 0)) {
      seconds_left_ -= relaxation_.seconds_per_round();
      const Index before = quest.bound();
      quest.raise_bound(part_.cost_or_lamps(relaxation_.round(quest.context)));
      ++rounds_;
      if (quest.bound() > before) last_gain_ = rounds_;
      if (rounds_ > 2 * last_gain_ + kLeastIdleRounds) return false;
    }
    return true;
  }

 private:
  static Relaxation relaxation_of(Part& part) {
    const Network& network = part.network;
    if (part.is_for_fewest)
      return {Relaxation::Kind::kCovering, network.lights, std::ssize(network.dark)};
    const cover::Cover& cover = part.quest.cover;
    Adjacency cliques;
    for (u32 site = 0; site < network.sites.size(); ++site) cliques.add_vertex(cover.options[site]);
    return {Relaxation::Kind::kPacking, std::move(cliques), cover.size()};
  }

  Part& part_;
  Relaxation relaxation_;
  double seconds_left_ = 0;
  Index rounds_ = 0, last_gain_ = 0;
};

class Branching final : public cover::Engine {
 public:
  explicit Branching(Part& part) : part_(part) {}

  bool work(double seconds) override {
    // Each level holds a copy of the network, and so deep a tree is never exhausted anyway.
    constexpr Index kDeepest = 100;
    constexpr double kBytesPerLink = 8;
    cover::Quest& quest = part_.quest;
    if (quest.bound() > kDeepest) return false;
    quest.context.require_memory(
        kBytesPerLink * part_.network.lights.targets.size() * quest.bound(), "the search");
    Branched found = seek_by_branching(part_.network, std::min(quest.ceiling(), 2 * kDeepest),
                                       seconds, quest.context);
    if (found.lamps) part_.offer(std::move(*found.lamps));
    if (found.is_exhausted) quest.raise_bound(std::min(quest.ceiling(), 2 * kDeepest) + 1);
    return true;
  }

 private:
  Part& part_;
};

std::vector<cover::Player> players_for(Part& part) {
  std::vector<cover::Player> players;
  players.push_back({"relaxation", std::make_unique<Bounding>(part), 0.5});
  players.push_back({"swaps", std::make_unique<Searching>(part)});
  players.push_back({"sweep", cover::sweep_engine(part.quest)});
  if (part.is_for_fewest)
    players.push_back({"search", std::make_unique<Branching>(part), 1.5});
  else
    players.push_back({"search", cover::search_engine(part.quest)});
  players.push_back({"cbc", cover::program_engine(part.quest)});
  return players;
}

double size_of(const Network& network) {
  return network.sites.size() + network.lights.targets.size() + network.clashes.targets.size();
}

void add_lamps(const Network& network, std::span<const u32> options, Placement& placement) {
  for (const u32 option : options)
    if (option < network.sites.size()) placement.lamps.push_back(network.sites[option]);
}

}  // namespace

Placement optimum_of_network(const Optimum& question, Context& context) {
  constexpr double kBytesPerLink = 60;  // in all the engines' copies
  const auto& [board, manner, fewest, apart, detour] = question;
  const Network whole = network_of(board, manner, apart, /*partial=*/!fewest, context);
  if (!whole.obstacle.empty()) throw NoSolution("there is no such placement: " + whole.obstacle);
  context.require_memory(kBytesPerLink * size_of(whole), "the graph of the lamps");
  std::vector<Network> networks = parts_of(whole);
  // The largest names the method, unless any rests on CBC, whose bound is no proof.
  std::ranges::stable_sort(networks, {}, size_of);

  Placement placement{.lamps = manner.given, .route = {fewest ? "search" : "matching", ""}};
  std::deque<Part> parts;
  std::vector<cover::Match> matches;
  for (const Network& network : networks) {
    if (fewest && network.dark.empty()) continue;
    if (const auto colours = fewest ? std::nullopt : two_colours(network.clashes)) {
      add_lamps(network, most_by_matching(network.clashes, *colours, context), placement);
      continue;
    }
    Part& part = parts.emplace_back(network, fewest, context);
    matches.push_back({&part.quest, players_for(part), size_of(network) / size_of(whole)});
  }
  cover::play_together(matches);

  placement.bound = std::ssize(placement.lamps);
  for (std::size_t p = 0; p < parts.size(); ++p) {
    const auto& best = parts[p].quest.best();
    if (!best) throw NoSolution("no lamps that keep apart light every cell");
    add_lamps(parts[p].network, *best, placement);
    placement.bound += parts[p].cost_or_lamps(parts[p].quest.bound());
    if (placement.route.method == "cbc") continue;
    placement.route.method = matches[p].prover.empty() ? "search" : matches[p].prover;
  }
  std::ranges::sort(placement.lamps);
  placement.value = std::ssize(placement.lamps);
  return placement;
}

}  // namespace gridtally::light
