#include "engine/search/roots.hpp"

#include <map>

namespace gridtally::cover::backtrack {
namespace {

using Options = std::span<const u32>;
using Generators = std::vector<const Symmetry*>;

// The sets of which every solution has exactly one option, the smallest first.
std::vector<Solution> sets_met_once(const Cover& cover) {
  std::vector<Solution> sets;
  const auto add = [&](Options options) {
    if (options.empty()) return;
    Solution& set = sets.emplace_back(options.begin(), options.end());
    set.erase(std::unique(set.begin(), set.end()), set.end());
  };
  const Adjacency drawing = cover.charges.reversed(std::ssize(cover.supplies));
  for (Index supply = 0; supply < drawing.size(); ++supply)
    if (cover.supplies[supply].range.is_exactly_once()) add(drawing[supply]);
  const Adjacency meeting = cover.options.reversed(cover.size());
  for (Index item = 0; item < cover.size(); ++item)
    if (cover.items[item].is_exactly_once()) add(meeting[item]);
  std::ranges::stable_sort(sets, {}, &Solution::size);
  return sets;
}

Generators keeping(Options set, Generators symmetries) {
  std::erase_if(symmetries, [&](const Symmetry* symmetry) {
    return !std::ranges::all_of(set, [&](u32 option) {
      return std::ranges::binary_search(set, symmetry->options[option]);
    });
  });
  return symmetries;
}

// Of a set that the symmetries keep.
std::vector<Solution> orbits_of(Options set, const Generators& symmetries) {
  Components joined(std::ssize(set));
  for (const Symmetry* symmetry : symmetries)
    for (u32 place = 0; place < set.size(); ++place)
      joined.join(place,
                  std::ranges::lower_bound(set, symmetry->options[set[place]]) - set.begin());
  std::vector<Solution> orbits(set.size());
  for (u32 place = 0; place < set.size(); ++place) orbits[joined[place]].push_back(set[place]);
  std::erase(orbits, Solution());
  return orbits;
}

// Options that can be left out, if the solutions without them count so many times.
struct Ban {
  Solution options;
  u64 multiple = 1;
};

Ban ban_for(const std::vector<Solution>& sets, const Generators& symmetries) {
  for (const Solution& set : sets) {
    if (keeping(set, symmetries).size() != symmetries.size()) continue;
    const std::vector<Solution> orbits = orbits_of(set, symmetries);
    const std::size_t size = orbits[0].size();
    const auto is_as_large = [&](const Solution& orbit) { return orbit.size() == size; };
    if (size == 1 || !std::ranges::all_of(orbits, is_as_large)) continue;
    Ban ban{.multiple = size};
    for (const Solution& orbit : orbits)
      ban.options.insert(ban.options.end(), orbit.begin() + 1, orbit.end());
    std::ranges::sort(ban.options);
    return ban;
  }
  return {};
}

// The first set among those that most symmetries keep. Null if none does.
const Solution* best_kept(const std::vector<Solution>& sets, const Generators& symmetries) {
  const Solution* best = nullptr;
  std::size_t most = 0;
  for (const Solution& set : sets)
    if (const std::size_t kept = keeping(set, symmetries).size(); kept > most) {
      best = &set;
      most = kept;
    }
  return best;
}

}  // namespace

Roots::Roots(const Cover& cover, const Order& order) {
  Generators moving;
  for (const Symmetry& symmetry : cover.symmetries)
    if (!std::ranges::is_sorted(symmetry.options)) moving.push_back(&symmetry);
  if (moving.empty()) return;
  const std::vector<Solution> sets = sets_met_once(cover);
  const Solution* set = best_kept(sets, moving);
  if (set == nullptr) return;

  // The root is the option that the order comes to first, since it prunes soonest.
  std::vector<u32> place_of(cover.size(), kNone);
  for (u32 place = 0; place < order.size(); ++place) place_of[order[place]] = place;
  const auto first_place = [&](u32 option) {
    u32 first = kNone;
    for (const u32 item : cover.options[option]) first = std::min(first, place_of[item]);
    return first;
  };

  std::map<Generators, Root> by_stabiliser{{{}, {.option = kNone, .multiple = 1}}};
  for (const Solution& orbit : orbits_of(*set, keeping(*set, moving))) {
    const u32 option = std::ranges::min(orbit, {}, first_place);
    std::ranges::remove_copy(orbit, std::back_inserter(passed_over), option);
    const Generators stabiliser = keeping({&option, 1}, moving);
    if (!by_stabiliser.contains(stabiliser)) {
      Ban ban = ban_for(sets, stabiliser);
      const u32 place = ban.options.empty() ? kNone : bans.size();
      by_stabiliser[stabiliser] = {.option = kNone, .multiple = ban.multiple, .ban = place};
      if (place != kNone) bans.push_back(std::move(ban.options));
    }
    const Root& like = by_stabiliser[stabiliser];
    roots.push_back({.option = option, .multiple = orbit.size() * like.multiple, .ban = like.ban});
  }
  std::ranges::sort(passed_over);
  std::ranges::sort(roots, {}, &Root::option);
}

bool Roots::lead_to(const Solution& solution) const {
  for (const u32 option : solution) {
    const auto root = std::ranges::lower_bound(roots, option, {}, &Root::option);
    if (root == roots.end() || root->option != option) continue;
    return root->ban == kNone || std::ranges::none_of(solution, [&](u32 other) {
             return std::ranges::binary_search(bans[root->ban], other);
           });
  }
  return roots.empty();
}

}  // namespace gridtally::cover::backtrack
