// A board's system of equations, solved modulo each prime power of the number of states.
#pragma once

#include "family/lightsout/fewest.hpp"
#include "family/lightsout/system.hpp"

namespace gridtally::lightsout {

// What a game takes for each cell, beside its system: to copy, chase and check.
constexpr double kSecondsPerLight = 2e-8;

// Which presses or sums are the unknowns.
enum class System {
  kReduced,        // the segments, or a chase along the long side
  kReducedAcross,  // a chase along the short side
  kEveryCell,
  kSparse,  // every cell too, and no square may divide the number of states
};

class Game {
 public:
  // Cheap: nothing is solved until it is needed. The context must outlive the game.
  Game(Lights lights, const Options& options, System system, Context& context);
  Game(const Game&) = delete;

  Cost cost() const;
  // Also with the search for the fewest presses, which only the solved system can predict.
  Cost cost_with_fewest();

  mpz_class solutions();
  Index nullity() { return std::ssize(orders()); }
  // Throws Unsolvable, with a proof.
  Solution solve();
  // Of the presses that change nothing.
  std::vector<Generator> generators();

 private:
  // For each prime power.
  const std::vector<Solved>& solved();
  bool solvable();
  // Of the kernel's generators.
  std::vector<u32> orders();
  // The presses that take each generator so many times. They change nothing.
  Lights quiet_pattern(std::span<const u32> times);
  Lights presses_from(bool lit, const std::function<Unknowns(const Solved&)>& unknowns_of);
  [[noreturn]] void prove_unsolvable();
  // The lights are those of a game whose reach is the reverse of this one's.
  [[noreturn]] void prove_reverse_unsolvable();

  Lights lights_;
  Options options_;
  System system_;
  Context& context_;
  bool turned_;  // whether the chase runs on the transposed board
  Lights turned_lights_;
  Reduction reduction_;
  std::vector<PrimePower> powers_;
  std::vector<Solved> solved_;
};

}  // namespace gridtally::lightsout
