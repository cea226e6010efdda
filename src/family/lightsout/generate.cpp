// A board whose shortest solution has a given length.
//
// Presses are shortest if no quiet pattern makes them fewer, and then so is any part of them. So
// they can be grown: add some at random, and keep them if the shortest form is longer than before.
// After many failures a few are taken back, since the way ahead may be closed.
#include "arith/random.hpp"
#include "family/lightsout/game.hpp"
#include "family/lightsout/press.hpp"
#include "family/lightsout/puzzle.hpp"

namespace gridtally::lightsout {
namespace {

Index total_of(const Lights& presses) {
  Index total = 0;
  for (const int times : presses.values()) total += std::max(times, 0);
  return total;
}

// Adds so many presses, or takes them away. There must be room for that.
void change_by(Index change, Lights& presses, int states, Random& random) {
  const int step = change > 0 ? 1 : -1, end = change > 0 ? states - 1 : 0;
  std::vector<Index> places;
  for (Index place = 0; place < presses.size(); ++place)
    if (presses[place] != kMissing && presses[place] != end) places.push_back(place);
  for (; change != 0; change -= step) {
    Index& place = places[random.below(places.size())];
    presses[place] = static_cast<std::int16_t>(presses[place] + step);
    if (presses[place] != end) continue;
    place = places.back();
    places.pop_back();
  }
}

Lights shortest_of_length(Lights presses, Index wanted, const std::vector<Generator>& kernel,
                          int states, Random& random, Context& context) {
  constexpr double kSearchSeconds = 5, kLeastTries = 20, kLeastSecondsOfATry = 5e-5;
  constexpr Index kFailuresOfADeadEnd = 30, kTakenBack = 3;
  const Cost once = minimising_cost(presses, kernel, states, context)
                        .then({kLeastSecondsOfATry + kSecondsPerLight * presses.size()});
  context.admit("search", once, "a board with a smaller nullity would help");
  const auto tries = static_cast<Index>(kLeastTries + kSearchSeconds / once.seconds);
  Index total = 0, most = 0, failures = 0;
  for (Index tried = 0; total < wanted; ++tried) {
    if (tried == tries)
      fail<OverLimit>(
          "no board was found that needs {} presses, and there may be none; the most found was {}",
          wanted, most);
    Lights longer = presses;
    change_by(failures == 0 ? wanted - total : 1, longer, states, random);
    minimise_presses(longer, kernel, states, context);
    context.check();  // past the deadline, they need not be shortest
    if (total_of(longer) > total) {
      presses = std::move(longer);
      failures = 0;
    } else if (++failures == kFailuresOfADeadEnd) {
      change_by(-std::min(total, kTakenBack), presses, states, random);
      failures = 0;
    }
    total = total_of(presses);
    most = std::max(most, total);
  }
  return presses;
}

}  // namespace

Lights generate(const Board& board, Index presses, std::uint64_t seed, const Options& asked,
                const Run& run) {
  Options options = checked(board, asked);
  if (presses < 0) throw BadInput("the number of presses is negative");
  Context context(run);
  Lights dark = lights_of(board, context);
  for (std::int16_t& state : dark.values()) state = std::min<std::int16_t>(state, 0);
  Game game(dark, options, System::kReduced, context);
  context.require("chase", game.cost());
  // With a prime number of states, some solution presses only cells that are independent.
  const Index spare = is_prime(options.states) ? game.nullity() : 0;
  const Index most = (std::ranges::count(dark.values(), 0) - spare) * (options.states - 1);
  if (presses > most) fail<NoSolution>("no such board needs more than {} presses", most);

  Random random(seed);
  Lights lights =
      lit_by(shortest_of_length(dark, presses, game.generators(), options.states, random, context),
             options, context);
  for (std::int16_t& state : lights.values())
    if (state > 0) state = static_cast<std::int16_t>(options.states - state);
  options.fewest = true;
  if (run.verify && solve(lights, options, run).total != presses) {
    context.check();
    throw VerifyFailed("the board's shortest solution has another length");
  }
  return lights;
}

}  // namespace gridtally::lightsout
