// Single solutions from a sweep that is kept whole and walked backwards. It knows only a rule and
// the tags of its moves, so it serves any model that the sweep can carry. A solution is the tags of
// its moves, ascending and without kNone, so a tag must say all that its move chooses.
//
// Memory is that of all the steps together, and each solution then takes one pass over the steps.
#pragma once

#include "engine/sweep/cover/rule.hpp"
#include "engine/sweep/paths.hpp"
#include "solve/solutions/shares.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace gridtally::cover {

class KeptSweep {
 public:
  KeptSweep(sweep::Model model, Context& context)
      : model_(std::move(model)), paths_(*model_.rule, model_.accepts, context) {}
  // The tags are then the cover's options.
  KeptSweep(const std::shared_ptr<const Rule>& rule, Context& context)
      : KeptSweep(model_of(rule), context) {}

  const mpz_class& total_weight() const { return paths_.total(); }
  // Each solution in turn.
  std::optional<Solution> next();

  // These two need a solution. A sample is exactly in proportion to its weight.
  Solution sample(Random& random) const;
  // Of the tags below that number.
  Shares shares(Index tags, bool exact) const;

 private:
  sweep::Model model_;
  sweep::Paths paths_;
};

}  // namespace gridtally::cover
