// The cheapest solution of a cover, by engines that take turns.
//
// Nothing predicts which engine will settle a quest, and they help each other: a better solution
// or better prices from one let the others prune. So each gets a share of a round, and each round
// is a few times as long as the last. That costs a constant factor over the best of them.
#pragma once

#include "solve/optimum/engines.hpp"

namespace gridtally::cover {

struct Player {
  std::string_view name;
  std::unique_ptr<Engine> engine;
  double share = 1;
};

// "prices", "repair", "sweep", "search" and "cbc".
std::vector<Player> all_players(Quest& quest);

// Until the quest is settled, or its time is up. Returns the name of the last player that raised
// the bound, if any did. Throws OverLimit if time is up without a solution, or all players give up.
std::string_view play(Quest& quest, std::vector<Player> players);

// One of several quests that share a context.
struct Match {
  Quest* quest;
  std::vector<Player> players;
  double share = 1;  // of each round
  std::string_view prover = {};
  std::exception_ptr refusal = {};  // of the last player that gave up
};
// The same for all of them by turns, so that a deadline finds each about equally far. It stops once
// one is proven to have no solution.
void play_together(std::span<Match> matches);

}  // namespace gridtally::cover
