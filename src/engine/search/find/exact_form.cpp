#include "engine/search/find/exact_form.hpp"

#include "base/invariant.hpp"
#include "model/steps.hpp"

namespace gridtally::cover {
namespace {

// The items that are met exactly once, numbered as the steps come to them.
struct Numbering {
  std::vector<u32> of_item;    // kNone for one that becomes a supply
  std::vector<u32> of_option;  // its own item, or kNone if it needs none
  std::vector<bool> may_be_left;

  Numbering(const Cover& cover, const Steps& steps)
      : of_item(cover.size(), kNone), of_option(cover.options.size(), kNone) {
    std::vector<bool> is_listed(cover.size());
    for (const u32 item : steps.lead) is_listed[item] = true;
    const auto is_once = [&](u32 item) { return cover.items[item].most == 1; };
    const auto number = [&](u32 item) {
      if (is_once(item) && of_item[item] == kNone)
        of_item[item] = add(cover.items[item].least == 0);
    };
    for (Index step = 0; step < steps.size(); ++step) {
      number(steps.lead[step]);
      for (const u32 option : steps.options[step]) {
        for (const u32 item : cover.options[option])
          if (!is_listed[item]) number(item);
        if (std::ranges::none_of(cover.options[option], is_once)) of_option[option] = add(true);
      }
    }
    for (u32 item = 0; item < cover.size(); ++item) number(item);
  }

  u32 add(bool is_optional) {
    may_be_left.push_back(is_optional);
    return may_be_left.size() - 1;
  }
};

// Adds a supply for each item that needs one. Returns, by item, the supplies that meeting it draws
// on: its own, and those of the items that it relays.
Adjacency add_supplies(const Cover& cover, std::vector<Range>& supplies) {
  Adjacency drawn_by;
  drawn_by.starts.assign(supplies.size() + 1, 0);
  for (u32 item = 0; item < cover.size(); ++item) {
    const Range& range = cover.items[item];
    if (range.most == 1 || range.is_free()) continue;
    supplies.push_back(range);
    drawn_by.add_vertex(cover.is_relayed(item) ? cover.relays_of(item)
                                               : std::span<const u32>(&item, 1));
  }
  return drawn_by.reversed(cover.size());
}

}  // namespace

ExactForm::ExactForm(const Cover& cover, const Order& order) {
  ensure(cover.alone_on.empty(), "a search is given no option that must be alone");
  ensure(!cover.has_colours(), "a search is given no colours");
  const Numbering numbers(cover, Steps(cover, order));
  const Index items = std::ssize(numbers.may_be_left);
  of_item = numbers.of_item;
  for (const Supply& supply : cover.supplies) supplies.push_back(supply.range);
  const Adjacency draws = add_supplies(cover, supplies);

  // A place past the cover's options stands for leaving that item.
  const u32 own = cover.options.size();
  std::vector<u32> list;
  const auto list_items = [&](u32 place) {
    list.clear();
    if (place >= own) {
      if (numbers.may_be_left[place - own]) list.push_back(place - own);
      return;
    }
    if (is_too_much(cover, place)) return;
    for (const u32 item : cover.options[place])
      if (numbers.of_item[item] != kNone) list.push_back(numbers.of_item[item]);
    if (list.empty()) list.push_back(numbers.of_option[place]);
    std::ranges::sort(list);
  };
  Adjacency firsts;
  for (u32 place = 0; place < own + items; ++place) {
    list_items(place);
    firsts.add_vertex(std::span(list).first(list.empty() ? 0 : 1));
  }
  Adjacency by_first = firsts.reversed(items);
  first_option = std::move(by_first.starts);

  bool takes_colours = items == cover.size();
  for (const u32 place : by_first.targets) {
    list_items(place);
    options.add_vertex(list);
    list.clear();
    if (place < own) {
      list.assign(cover.charges[place].begin(), cover.charges[place].end());
      for (const u32 item : cover.options[place])
        list.insert(list.end(), draws[item].begin(), draws[item].end());
      std::ranges::sort(list);
    }
    charges.add_vertex(list);
    takes_colours &= list.size() == 1;
    origin.push_back(place < own ? place : kNone);
    urgency.push_back(place < own && !cover.urgency.empty() ? cover.urgency[place] : 0);
  }

  if (!takes_colours || std::ranges::count(numbers.of_item, kNone) != 0) return;
  for (const std::vector<i32>& colours : cover.valuations) {
    std::vector<i32>& renumbered = valuations.emplace_back(items);
    for (u32 item = 0; item < items; ++item) renumbered[numbers.of_item[item]] = colours[item];
  }
}

}  // namespace gridtally::cover
