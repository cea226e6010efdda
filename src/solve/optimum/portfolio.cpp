#include "solve/optimum/portfolio.hpp"

#include "base/tuning.hpp"

namespace gridtally::cover {
namespace {

class BetterPrices final : public Engine {
 public:
  explicit BetterPrices(Quest& quest) : quest_(quest) {}

  bool work(double seconds) override {
    constexpr double kSecondsPerEntry = 2e-9, kSecondsPerItem = 3e-8;
    constexpr double kFewestPasses = 100;     // fewer seldom beat even prices
    constexpr double kEnoughPasses = 20'000;  // more seldom gain a unit
    const Flat& flat = quest_.flat;
    const double passes = seconds / (kSecondsPerEntry * std::ssize(flat.options.targets) +
                                     kSecondsPerItem * (flat.size() + 1));
    if (passes < kFewestPasses) return true;
    Prices fitted = fitted_prices(flat, quest_.goal.costs,
                                  std::lround(std::min(passes, kEnoughPasses)), quest_.context);
    if (fitted.sum > quest_.prices.sum) quest_.prices = std::move(fitted);
    quest_.raise_bound(quest_.prices.cost_with(0));
    return passes < kEnoughPasses;
  }

 private:
  Quest& quest_;
};

// Gives each player a turn, unless the quest is settled first. Throws if the run must stop.
void play_round(Match& match, double seconds) {
  Quest& quest = *match.quest;
  for (Player& player : match.players) {
    if (quest.is_settled()) return;
    quest.context.check();
    const i64 bound = quest.bound();
    try {
      if (!player.engine->work(seconds * player.share)) player.engine.reset();
    } catch (const OverLimit&) {
      match.refusal = std::current_exception();
      player.engine.reset();
    }
    if (quest.bound() > bound) match.prover = player.name;
  }
  std::erase_if(match.players, [](const Player& player) { return !player.engine; });
  if (quest.is_settled() || !match.players.empty()) return;
  if (match.refusal) std::rethrow_exception(match.refusal);
  throw OverLimit("no method that is left can prove the optimum");
}

}  // namespace

std::vector<Player> all_players(Quest& quest) {
  std::vector<Player> players;
  players.push_back({"prices", std::make_unique<BetterPrices>(quest), 0.5});
  players.push_back({"repair", repair_engine(quest)});
  players.push_back({"sweep", sweep_engine(quest)});
  players.push_back({"search", search_engine(quest)});
  players.push_back({"cbc", program_engine(quest), 0.5});
  return players;
}

void play_together(std::span<Match> matches) {
  constexpr double kGrowth = 3;
  const auto has_best = [](const Match& match) { return match.quest->best().has_value(); };
  const auto is_settled = [](const Match& match) { return match.quest->is_settled(); };
  double seconds = 1e-6 * tuning().optimum.first_round_microseconds;
  try {
    while (!std::ranges::all_of(matches, is_settled)) {
      for (Match& match : matches) {
        if (!is_settled(match)) play_round(match, seconds * match.share);
        if (is_settled(match) && !has_best(match)) return;
      }
      seconds *= kGrowth;
    }
  } catch (const OverLimit&) {
    if (!matches[0].quest->context.out_of_time() || !std::ranges::all_of(matches, has_best)) throw;
  }
}

std::string_view play(Quest& quest, std::vector<Player> players) {
  if (!quest.is_settled()) complete_greedily(quest);
  Match match{&quest, std::move(players)};
  play_together({&match, 1});
  return match.prover;
}

}  // namespace gridtally::cover
