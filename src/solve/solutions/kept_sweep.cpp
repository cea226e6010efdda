#include "solve/solutions/kept_sweep.hpp"

#include <algorithm>

namespace gridtally::cover {
namespace {

Solution tags_in(sweep::Path path) {
  std::erase(path, kNone);
  std::ranges::sort(path);
  return path;
}

}  // namespace

std::optional<Solution> KeptSweep::next() {
  std::optional<sweep::Path> path = paths_.next();
  if (!path) return {};
  return tags_in(std::move(*path));
}

Solution KeptSweep::sample(Random& random) const { return tags_in(paths_.sample(random)); }

Shares KeptSweep::shares(Index tags, bool exact) const {
  return {paths_.usage(tags), total_weight(), exact};
}

}  // namespace gridtally::cover
