// A whole sweep kept in memory, and walked backwards. Every state there was reached from the start,
// so a backward walk has no dead ends.
//
// No arcs are stored. Those into a state are found by taking each move's constant off its key, and
// searching the layer before. So memory is that of all the layers together, and after the sweep a
// path costs a test, and at most one search, for each move of each step.
#pragma once

#include "arith/random.hpp"
#include "engine/sweep/sweep.hpp"

namespace gridtally::sweep {

// The tag of the move at each step.
using Path = std::vector<u32>;

// A move into a state: the key that it came from, and where that is in the layer before.
struct Arc {
  WideKey from;
  const KeyMove<WideKey>* move;
  Index chunk, place;
};
std::vector<Arc> arcs_into(const Layer& before, const Step& step, const WideKey& key);

class Paths {
 public:
  Paths(const Rule& rule, const std::function<bool(const Outcome&)>& accepts, Context& context);

  const mpz_class& total() const { return total_; }
  // Each path in turn.
  std::optional<Path> next();
  // Exactly in proportion to weight. There must be a path.
  Path sample(Random& random) const;
  // For each tag below `tags`, the total weight of the paths through it.
  std::vector<mpz_class> usage(Index tags) const;

 private:
  std::vector<Arc> arcs_into(Index step, const WideKey& key) const {
    return sweep::arcs_into(stages_[step].before, stages_[step].step, key);
  }
  mpz_class weight_through(Index step, const Arc& arc) const;

  Context& context_;
  std::vector<Stage> stages_;
  std::vector<Outcome> ends_;
  mpz_class total_ = 0;
  std::size_t next_end_ = 0;
  // The arcs not yet done with, from the last step back. The one in use is the last of each.
  std::vector<std::vector<Arc>> trail_;
};

}  // namespace gridtally::sweep
