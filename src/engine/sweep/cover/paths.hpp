// Single solutions, from a sweep that is kept whole and walked backwards. The memory is that of
// all its steps together, and each solution then takes one pass over the steps.
#pragma once

#include "engine/sweep/cover/rule.hpp"
#include "engine/sweep/paths.hpp"

namespace gridtally::cover {

class Paths {
 public:
  Paths(Cover cover, const Order& order, Pruning pruning, Context& context)
      : rule_(std::move(cover), order, pruning),
        paths_(
            rule_.for_sweep(),
            [this](const sweep::Outcome& outcome) { return rule_.accepts(outcome); }, context) {}

  const mpz_class& total_weight() const { return paths_.total(); }

  // Each solution in turn.
  std::optional<Solution> next() {
    std::optional<sweep::Path> path = paths_.next();
    if (!path) return {};
    return solution_of(std::move(*path));
  }

  // Exactly in proportion to weight. There must be a solution.
  Solution sample(Random& random) const { return solution_of(paths_.sample(random)); }

  // By option: the share of the total weight that the solutions with it have. There must be one.
  std::vector<mpq_class> shares() const {
    std::vector<mpq_class> all;
    for (const mpz_class& weight : paths_.usage(rule_.cover().options.size()))
      all.emplace_back(mpq_class(weight) / total_weight());
    return all;
  }

 private:
  static Solution solution_of(sweep::Path tags) {
    std::erase(tags, kNone);
    std::ranges::sort(tags);
    return tags;
  }

  Rule rule_;
  sweep::Paths paths_;
};

}  // namespace gridtally::cover
