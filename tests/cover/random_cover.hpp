// Small covers with every kind of item, and their solutions from the definition.
#pragma once

#include "model/cover.hpp"
#include "support.hpp"

#include <map>

namespace gridtally::test {

// Its one symmetry has order 1, 2 or 3: items and options come in cycles of that length, or alone.
class RandomCover {
 public:
  enum Colours { kWithoutColours, kPerhapsColours, kWithColours };

  explicit RandomCover(Colours colours = kWithoutColours)
      : period(any_in(1, 3)), is_exact_(any_in(0, 2) == 0) {
    cover.symmetries.resize(1);
    for (Index cycles = any_in(1, 8 / period); cycles > 0; --cycles) add_items(any_range());
    if (colours == kWithColours || (colours == kPerhapsColours && any_in(0, 2) == 0))
      for (Index cycles = any_in(1, 4); cycles > 0; --cycles) add_items(cover::kColoured);
    cover.relays.starts.assign(cover.size() + 1, 0);
    for (Index cycles = is_exact_ ? 0 : any_in(0, 2); cycles > 0; --cycles) add_relayed_items();
    for (Index count = any_in(0, 2); count > 0; --count) add_supply();
    if (!cover.supplies.empty() && any_in(0, 1) == 0) cover.tallied = 0;
    const bool weighted = any_in(0, 2) == 0;
    for (Index cycles = any_in(0, 11 / period); cycles > 0; --cycles) add_options(weighted);
    if (cover.has_colours()) add_colours();
    add_hints();
  }

  cover::Cover cover;
  const Index period;

 private:
  static constexpr Index kMany = cover::kMany;

  cover::Symmetry& symmetry() { return cover.symmetries[0]; }
  u32 any_item() const { return any_in(0, cover.size() - 1); }
  Index any_cycle() const { return any_in(0, 3) == 0 ? 1 : period; }

  cover::Range any_range() const {
    if (is_exact_) return {1, 1};
    return one_of<cover::Range>({{1, 1},
                                 {1, 1},
                                 {0, 1},
                                 {0, 1},
                                 {1, kMany},
                                 {0, kMany},
                                 {2, kMany},
                                 {1, 3},
                                 {2, 2},
                                 {0, 0}});
  }

  // The first cycle is always in the orders.
  Index add_items(cover::Range range, bool must_be_listed = false) {
    const bool is_listed = must_be_listed || listed_.empty() || any_in(0, 2) != 0;
    const Index first = cover.size(), length = any_cycle();
    for (Index i = 0; i < length; ++i) {
      if (is_listed) listed_.push_back(cover.size());
      cover.items.push_back(range);
      symmetry().items.push_back(first + (i + 1) % length);
    }
    return length;
  }

  // The lists of a cycle of this length. One that is alone must be its own image.
  std::vector<std::vector<u32>> cycle_of(std::vector<u32> items, Index length) {
    std::vector<std::vector<u32>> lists(length);
    for (Index turn = 0; turn < period; ++turn)
      for (u32& item : items) {
        lists[turn % length].push_back(item);
        item = symmetry().items[item];
      }
    for (std::vector<u32>& list : lists) {
      std::ranges::sort(list);
      if (length < period || is_exact_)
        list.erase(std::unique(list.begin(), list.end()), list.end());
      const auto is_coloured_twin = [&](u32 a, u32 b) {
        return a == b && cover.items[a].is_coloured();
      };
      list.erase(std::unique(list.begin(), list.end(), is_coloured_twin), list.end());
    }
    return lists;
  }

  void add_relayed_items() {
    std::vector<u32> relays;
    for (const u32 item : {any_item(), any_item(), any_item()}) {
      const cover::Range range = cover.items[item];
      if (!cover.is_relayed(item) && range.least <= 1 && (range.most == 1 || range.most == kMany))
        relays.push_back(item);
    }
    if (relays.empty()) return;
    for (const auto& list : cycle_of(relays, add_items({1, kMany}, true)))
      cover.relays.add_vertex(list);
  }

  void add_supply() {
    const auto range =
        one_of<cover::Range>({{0, kMany}, {0, kMany}, {1, kMany}, {0, 1}, {2, 2}, {1, 4}});
    cover.supplies.push_back({range, 24});
  }

  void add_options(bool weighted) {
    std::vector<u32> items{listed_[any_in(0, std::ssize(listed_) - 1)]}, drawn;
    for (Index more = any_in(0, 2); more > 0; --more) items.push_back(any_item());
    for (u32 item = 0; item < cover.size(); ++item)
      if (cover.items[item].is_coloured() && any_in(0, 2) == 0) items.push_back(item);
    for (Index more = is_exact_ ? 1 : any_in(0, 2); more > 0 && !cover.supplies.empty(); --more)
      drawn.push_back(any_in(0, std::ssize(cover.supplies) - 1));
    std::ranges::sort(drawn);
    if (weighted) cover.weights.emplace_back(any_in(1, 4));
    const Index first = cover.options.size(), length = any_cycle();
    for (const auto& list : cycle_of(items, length)) {
      cover.add_option(list, drawn);
      symmetry().options.push_back(first + (cover.options.size() - first) % length);
      if (weighted) cover.weight_of.push_back(cover.weights.size() - 1);
    }
  }

  // An entry has the colour of its images.
  void add_colours() {
    const Index highest = any_in(1, 4);
    std::map<std::pair<u32, u32>, u32> chosen;  // by option and item
    for (u32 option = 0; option < cover.options.size(); ++option)
      for (const u32 item : cover.options[option]) {
        u32 colour = cover::kNoColour;
        if (cover.items[item].is_coloured()) colour = any_in(0, 1) == 0 ? 1 : any_in(0, highest);
        std::pair image(option, item);
        while (chosen.emplace(image, colour).second)
          image = {symmetry().options[image.first], symmetry().items[image.second]};
        cover.colours.push_back(chosen[image]);
      }
  }

  void add_hints() {
    for (Index count = any_in(1, 3); count > 0; --count) {
      for (Index i = std::ssize(listed_) - 1; i > 0; --i)
        std::swap(listed_[i], listed_[any_in(0, i)]);
      cover.orders.push_back(listed_);
    }
    std::vector<u32> all(cover.size());
    std::iota(all.begin(), all.end(), 0);
    cover.valuations = {std::vector<i32>(cover.size(), 1), {}};
    for (Index item = 0; item < cover.size(); ++item) {
      cover.neighbours.add_vertex(all);
      cover.valuations[1].push_back(any_in(-2, 2));
    }
    for (Index option = 0; option < cover.options.size(); ++option)
      cover.urgency.push_back(any_in(0, 2));
  }

  bool is_exact_;
  cover::Order listed_;
};

struct Solved {
  mpz_class weight = 1;
  Index tallied = 0;
};

// Tries every set of options.
inline std::map<cover::Solution, Solved> every_solution(const cover::Cover& cover) {
  std::map<cover::Solution, Solved> solutions;
  for (u32 set = 0; set >> cover.options.size() == 0; ++set) {
    cover::Solution options;
    Solved solved;
    std::vector<Index> met(cover.size()), drawn(cover.supplies.size());
    std::vector<u32> colours(cover.size());
    bool is_solution = true;
    for (u32 option = 0; option < cover.options.size(); ++option) {
      if ((set >> option & 1) == 0) continue;
      options.push_back(option);
      for (const u32 item : cover.options[option]) {
        const u32 colour = cover.colour(option, item);
        if (++met[item] > 1 && cover.items[item].is_coloured())
          is_solution &= colour != cover::kNoColour && colour == colours[item];
        colours[item] = colour;
      }
      for (const u32 supply : cover.charges[option]) ++drawn[supply];
      if (cover.weight(option) != nullptr) solved.weight *= *cover.weight(option);
    }
    for (u32 item = 0; item < cover.size(); ++item)
      is_solution &= cover.is_relayed(item)
                         ? std::ranges::any_of(cover.relays_of(item),
                                               [&](u32 relay) { return met[relay] > 0; })
                         : cover.items[item].contains(met[item]);
    for (u32 supply = 0; supply < drawn.size(); ++supply)
      is_solution &= cover.supplies[supply].range.contains(drawn[supply]);
    if (cover.tallied) solved.tallied = drawn[*cover.tallied];
    if (is_solution) solutions[options] = solved;
  }
  return solutions;
}

// So many queens on a board of that side. The diagonals are items of range 0..1.
inline cover::Cover queens_cover(u32 side) {
  cover::Cover cover{.orders = {{}}};
  cover.items.resize(2 * side);
  cover.items.resize(6 * side, {.least = 0, .most = 1});
  for (u32 row = 0; row < side; ++row) {
    cover.orders[0].push_back(row);
    for (u32 column = 0; column < side; ++column)
      cover.add_option(
          std::array{row, side + column, 2 * side + row + column, 5 * side + row - column});
  }
  return cover;
}

}  // namespace gridtally::test
