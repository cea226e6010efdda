#include "model/restate.hpp"

#include "base/invariant.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace gridtally::cover {
namespace {

// Each option's new item comes just before the item at which it was decided.
Order with_new_items(const Cover& cover, const Order& order, Index options, u32 first_new) {
  const Adjacency meeting = cover.options.reversed(cover.size());
  std::vector<bool> is_decided(options);
  Order longer;
  for (const u32 item : order) {
    for (const u32 option : meeting[item]) {
      if (option >= options || is_decided[option]) continue;
      is_decided[option] = true;
      longer.push_back(first_new + option);
    }
    longer.push_back(item);
  }
  return longer;
}

// An option and its rival are the only two that meet a new item, which is met once.
void add_rivals(Cover& cover, Index options) {
  const u32 first_new = cover.size();
  for (Order& order : cover.orders) order = with_new_items(cover, order, options, first_new);
  cover.items.resize(first_new + options, {.least = 1, .most = 1});
  Adjacency longer;
  std::vector<u32> colours;
  for (u32 option = 0; option < cover.options.size(); ++option) {
    std::ranges::copy(cover.options[option], std::back_inserter(longer.targets));
    for (const u32 item : cover.options[option])
      if (!cover.colours.empty()) colours.push_back(cover.colour(option, item));
    if (option < options) longer.targets.push_back(first_new + option);
    if (!cover.colours.empty()) colours.resize(longer.targets.size(), kNoColour);
    longer.end_vertex();
  }
  cover.options = std::move(longer);
  for (u32 item = first_new; item < cover.size(); ++item) cover.add_option({&item, 1});
  if (!colours.empty()) colours.resize(cover.options.targets.size(), kNoColour);
  cover.colours = std::move(colours);

  for (Adjacency* by_item : {&cover.relays, &cover.neighbours})
    while (by_item->size() != 0 && by_item->size() < cover.size()) by_item->end_vertex();
  for (std::vector<i32>& values : cover.valuations) values.resize(cover.size());
  if (!cover.alone_on.empty()) cover.alone_on.resize(cover.options.size(), kNone);
  if (!cover.urgency.empty()) cover.urgency.resize(cover.options.size());
}

}  // namespace

void tally_options(Cover& cover, Range range, Index options, Index ceiling) {
  cover.supplies = {{.range = range, .ceiling = ceiling}};
  cover.tallied = 0;
  cover.charges = {};
  for (Index option = 0; option < cover.options.size(); ++option) {
    if (option < options) cover.charges.targets.push_back(0);
    cover.charges.end_vertex();
  }
}

void weigh_options(Cover& cover, Index options, const mpq_class& weight) {
  ensure(weight > 0 && cover.weight_of.empty() && cover.symmetries.empty(),
         "a positive weight is given to a plain cover");
  if (weight == 1) return;
  cover.weights = {weight.get_num(), 1, weight.get_den()};
  cover.weight_of.assign(options, 0);
  cover.weight_of.resize(cover.options.size(), 1);
  if (weight.get_den() == 1) return;
  add_rivals(cover, options);
  cover.weight_of.resize(cover.options.size(), 2);
}

mpq_class whole_weight_modulo(const mpq_class& weight, u64 mod, std::string_view of) {
  if (weight.get_den() == 1) return weight;
  mpz_class inverse;
  if (mod != 1 &&
      mpz_invert(inverse.get_mpz_t(), weight.get_den_mpz_t(), mpz_class(mod).get_mpz_t()) == 0)
    fail<BadInput>("{}'s weight has a denominator that shares a factor with the modulus", of);
  const mpz_class whole = weight.get_num() * inverse % mod;
  return whole == 0 ? mpz_class(mod) : whole;
}

// Items that nothing tells apart are matched in their order.
Symmetry symmetry_moving(const Cover& cover, std::vector<u32> options) {
  using Likeness = std::tuple<Index, Index, bool, bool, std::vector<u32>>;
  const Adjacency meeting = cover.options.reversed(cover.size());
  std::vector<bool> is_listed(cover.size());
  for (const u32 item : cover.orders[0]) is_listed[item] = true;
  const auto likeness_of = [&](u32 item, bool is_moved) {
    std::vector<u32> met;
    for (const u32 option : meeting[item]) met.push_back(is_moved ? options[option] : option);
    std::ranges::sort(met);
    const Range& range = cover.items[item];
    return Likeness(range.least, range.most, is_listed[item], cover.is_relayed(item), met);
  };
  std::multimap<Likeness, u32> unmatched;
  for (u32 item = 0; item < cover.size(); ++item) unmatched.emplace(likeness_of(item, false), item);
  std::vector<u32> items;
  for (u32 item = 0; item < cover.size(); ++item) {
    const auto [image, end] = unmatched.equal_range(likeness_of(item, true));
    ensure(image != end, "a symmetry of the options keeps the cover");
    items.push_back(image->second);
    unmatched.erase(image);
  }
  return {std::move(items), std::move(options)};
}

}  // namespace gridtally::cover
