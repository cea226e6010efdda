#include "model/steps.hpp"

namespace gridtally::cover {
namespace {

// By place in the order: the options whose first item is there.
Adjacency options_by_place(const Cover& cover, const Order& order) {
  std::vector<u32> place_of(cover.size(), kNone);
  for (u32 place = 0; place < order.size(); ++place) place_of[order[place]] = place;
  Adjacency places;
  for (u32 option = 0; option < cover.options.size(); ++option) {
    u32 earliest = kNone;
    for (const u32 item : cover.options[option]) earliest = std::min(earliest, place_of[item]);
    places.targets.push_back(earliest);
    places.end_vertex();
  }
  return places.reversed(std::ssize(order));
}

}  // namespace

Steps::Steps(const Cover& cover, const Order& order)
    : first(cover.size(), kNone), last(cover.size(), kNone), is_asked_early(cover.size()) {
  check_cover(cover, order);
  const Adjacency by_place = options_by_place(cover, order);
  for (u32 place = 0; place < order.size(); ++place) {
    const std::span<const u32> own = by_place[place];
    if (cover.items[order[place]].most <= 1 || own.empty())
      options.add_vertex(own);
    else
      for (const u32& option : own) options.add_vertex({&option, 1});
    lead.resize(options.size(), order[place]);
  }

  std::vector<bool> is_asked(cover.size()), is_spent(cover.size());
  for (u32 step = 0; step < size(); ++step) {
    const auto concern = [&](u32 item) {
      first[item] = std::min(first[item], step);
      last[item] = step;
    };
    concern(lead[step]);
    for (const u32 relay : opens(step) ? cover.relays_of(lead[step]) : std::span<const u32>()) {
      concern(relay);
      is_asked[relay] = true;
    }
    for (const u32 option : options[step]) {
      for (const u32 item : cover.options[option]) {
        if (!is_spent[item]) concern(item);
        is_asked_early[item] = is_asked[item];
      }
      if (const u32 item = cover.item_spent_by(option); item != kNone) is_spent[item] = true;
    }
  }
}

}  // namespace gridtally::cover
