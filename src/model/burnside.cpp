#include "model/burnside.hpp"

#include <map>

namespace gridtally::cover {
namespace {

// The cycles of a permutation, by their least members, which come first in each.
Adjacency cycles_of(std::span<const u32> image) {
  Adjacency cycles;
  std::vector<bool> is_seen(image.size());
  for (u32 least = 0; least < image.size(); ++least) {
    if (is_seen[least]) continue;
    for (u32 member = least; !is_seen[member]; member = image[member]) {
      is_seen[member] = true;
      cycles.targets.push_back(member);
    }
    cycles.end_vertex();
  }
  return cycles;
}

class Quotient {
 public:
  Quotient(const Cover& cover, const Symmetry& symmetry)
      : cover_(cover), orbits_(cycles_of(symmetry.items)), orbit_of_(cover.size()) {
    for (u32 orbit = 0; orbit < orbits_.size(); ++orbit) {
      for (const u32 item : orbits_[orbit]) orbit_of_[item] = orbit;
      kept.items.push_back(cover.items[orbits_[orbit][0]]);
    }
    kept.supplies = cover.supplies;
    kept.tallied = cover.tallied;
    kept.growth = cover.growth;
    kept.relays = between_orbits(cover.relays);
    kept.neighbours = between_orbits(cover.neighbours);
    const Adjacency option_orbits = cycles_of(symmetry.options);
    for (Index orbit = 0; orbit < option_orbits.size(); ++orbit) add_option(option_orbits[orbit]);
  }

  // Each orbit stands where its least item does, or else where the first of its items does.
  void add_orders(bool by_least_item) {
    for (const Order& order : cover_.orders) {
      Order& orbits = kept.orders.emplace_back();
      std::vector<bool> is_placed(kept.size());
      for (const u32 item : order) {
        const u32 orbit = orbit_of_[item];
        if (is_placed[orbit] || (by_least_item && item != orbits_[orbit][0])) continue;
        is_placed[orbit] = true;
        orbits.push_back(orbit);
      }
    }
  }

  Cover kept;

 private:
  Adjacency between_orbits(const Adjacency& by_item) const {
    Adjacency by_orbit;
    std::vector<u32> others;
    for (Index orbit = 0; orbit < orbits_.size() && by_item.size() != 0; ++orbit) {
      others.clear();
      for (const u32 item : by_item[orbits_[orbit][0]])
        if (std::ranges::count(others, orbit_of_[item]) == 0) others.push_back(orbit_of_[item]);
      by_orbit.add_vertex(others);
    }
    return by_orbit;
  }

  // Leaves each coloured orbit in `met` once. False, with no colour added, if the members clash.
  bool add_colours(std::span<const u32> members, std::vector<u32>& met) {
    if (cover_.colours.empty()) return true;
    std::map<u32, u32> colour_of;  // by orbit
    for (const u32 option : members)
      for (const u32 item : cover_.options[option]) {
        if (!cover_.items[item].is_coloured()) continue;
        if (item != orbits_[orbit_of_[item]][0]) continue;
        const u32 colour = cover_.colour(option, item);
        const auto [known, is_new] = colour_of.emplace(orbit_of_[item], colour);
        if (!is_new && (colour == kNoColour || colour != known->second)) return false;
      }
    const auto is_coloured_twin = [&](u32 a, u32 b) { return a == b && colour_of.contains(a); };
    met.erase(std::unique(met.begin(), met.end(), is_coloured_twin), met.end());
    for (const u32 orbit : met)
      kept.colours.push_back(colour_of.contains(orbit) ? colour_of[orbit] : kNoColour);
    return true;
  }

  // The options of an orbit meet all items of an orbit equally often, so its least one tells.
  void add_option(std::span<const u32> members) {
    std::vector<u32> met, drawn;
    mpz_class weight = 1;
    for (const u32 option : members) {
      for (const u32 item : cover_.options[option])
        if (item == orbits_[orbit_of_[item]][0]) met.push_back(orbit_of_[item]);
      drawn.insert(drawn.end(), cover_.charges[option].begin(), cover_.charges[option].end());
      if (const mpz_class* factor = cover_.weight(option)) weight *= *factor;
    }
    std::ranges::sort(met);
    std::ranges::sort(drawn);
    bool overlaps_its_image = false;
    for_each_distinct(
        met, [&](u32 orbit, i32 times) { overlaps_its_image |= times > kept.items[orbit].most; });
    if (overlaps_its_image || !add_colours(members, met)) return;

    kept.add_option(met, drawn);
    if (!cover_.urgency.empty()) kept.urgency.push_back(cover_.urgency[members[0]]);
    if (cover_.weight_of.empty()) return;
    kept.weight_of.push_back(kept.weights.size());
    kept.weights.push_back(std::move(weight));
  }

  const Cover& cover_;
  Adjacency orbits_;
  std::vector<u32> orbit_of_;  // by item
};

}  // namespace

Cover kept_by(const Cover& cover, const Symmetry& symmetry, const Context& context) {
  Quotient quotient(cover, symmetry);
  quotient.add_orders(true);
  // Without these, a mirror across a long board would join its two ends. Format 1 had none.
  if (!context.resumes_format_1()) quotient.add_orders(false);
  return std::move(quotient.kept);
}

Modulus modulus_for_mean(Modulus mod, Index symmetries) {
  return mod && *mod <= u64{INT64_MAX} / symmetries ? Modulus(*mod * symmetries) : Modulus();
}

Tally mean_over(Index symmetries, Tally sums, Modulus mod) {
  for (auto& entry : sums) {
    if (entry.second % symmetries != 0)
      throw VerifyFailed("Burnside's sum is no multiple of the group's order");
    entry.second /= symmetries;
  }
  return reduced(std::move(sums), mod);
}

}  // namespace gridtally::cover
