#include "solve/solutions/by_search.hpp"

#include "engine/search/search.hpp"

#include <algorithm>
#include <memory>

namespace gridtally::cover {
namespace {

mpz_class weight_of_solution(const Solution& solution, const Cover& cover) {
  mpz_class weight = 1;
  for (const u32 option : solution)
    if (const mpz_class* factor = cover.weight(option)) weight *= *factor;
  return weight;
}

struct KeptSolutions {
  Adjacency all;
  std::vector<mpz_class> weight_through;  // by solution, with those before it; empty if all weigh 1

  Solution draw(Random& random) const {
    const Index place =
        weight_through.empty()
            ? random.between(0, all.size() - 1)
            : std::ranges::upper_bound(weight_through, random.below(weight_through.back())) -
                  weight_through.begin();
    return {all[place].begin(), all[place].end()};
  }
};

}  // namespace

// A search that errs near its root may never get back there. From a solution, it has only to change
// its last choices to come to others.
Solutions solutions_from(Solution first, const Cover& cover, const Order& order, Context& context) {
  const auto search = std::make_shared<Search>(cover, order, context);
  search->begin_at(std::move(first));
  return [search]() -> std::optional<Solution> {
    const std::vector<u32>* const options = search->next();
    if (options == nullptr) return {};
    Solution solution = *options;
    std::ranges::sort(solution);
    return solution;
  };
}

Sampler sampler_of(const Solutions& all, const Cover& cover, const Context& context) {
  constexpr double kRoomToGrow = 3, kBytesOfWeight = 48;
  const auto kept = std::make_shared<KeptSolutions>();
  mpz_class total = 0;
  double bytes = 0;
  while (const std::optional<Solution> solution = all()) {
    kept->all.add_vertex(*solution);
    bytes += kRoomToGrow * sizeof(u32) * (solution->size() + 1);
    if (!cover.weight_of.empty()) {
      kept->weight_through.push_back(total += weight_of_solution(*solution, cover));
      bytes += kBytesOfWeight + sizeof(u64) * mpz_size(total.get_mpz_t());
    }
    context.require_memory(bytes, "the list of all solutions",
                           "find with a seed gives a solution that is not uniformly random");
  }
  if (kept->all.size() == 0) return {};
  return [kept, &context](Random& random) {
    context.check();
    return kept->draw(random);
  };
}

std::optional<Shares> shares_of(const Solutions& all, const Cover& cover, Index options,
                                bool exact) {
  std::vector<mpz_class> weights(options);
  mpz_class total = 0;
  while (const std::optional<Solution> solution = all()) {
    const mpz_class weight = weight_of_solution(*solution, cover);
    total += weight;
    for (const u32 option : *solution)
      if (option < options) weights[option] += weight;
  }
  if (total == 0) return {};
  return Shares(weights, total, exact);
}

}  // namespace gridtally::cover
