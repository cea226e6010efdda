#include "solve/parts.hpp"

#include <algorithm>
#include <map>

namespace gridtally::cover {
namespace {

// By item: the number of its part.
std::vector<u32> part_numbers(const Cover& cover, Index few_options) {
  Components joined(cover.size());
  for (u32 option = 0; option < cover.options.size(); ++option)
    for (const u32 item : cover.options[option]) joined.join(item, cover.options[option][0]);
  for (u32 item = 0; item < cover.size(); ++item)
    for (const u32 relay : cover.relays_of(item)) joined.join(item, relay);
  std::vector<Index> options(cover.size());
  for (u32 option = 0; option < cover.options.size(); ++option)
    ++options[joined[cover.options[option][0]]];

  std::map<u32, u32> numbers;  // by the least item, or kNone for the small parts
  std::vector<u32> part_of(cover.size());
  for (u32 item = 0; item < cover.size(); ++item) {
    const Index size = options[joined[item]];
    const u32 name = size >= few_options ? joined[item] : kNone;
    // An item that no option has goes with any part.
    if (size > 0) part_of[item] = numbers.emplace(name, numbers.size()).first->second;
  }
  return part_of;
}

class Splitting {
 public:
  Splitting(const Cover& cover, std::vector<u32> part_of)
      : cover_(cover), part_of_(std::move(part_of)), number_(cover.size()) {
    Cover empty{.supplies = cover.supplies,
                .tallied = cover.tallied,
                .orders = std::vector<Order>(cover.orders.size()),
                .seeks_order = cover.seeks_order,
                .growth = cover.growth};
    if (cover.tallied) empty.supplies[*cover.tallied].range.least = 0;
    empty.valuations.resize(cover.valuations.size());
    parts.assign(std::ranges::max(part_of_) + 1, empty);
    for (u32 item = 0; item < cover.size(); ++item) {
      number_[item] = part_with(item).size();
      part_with(item).items.push_back(cover.items[item]);
    }
    for (u32 item = 0; item < cover.size(); ++item) add_hints(item);
    for (u32 option = 0; option < cover.options.size(); ++option) add_option(option);
    for (std::size_t place = 0; place < cover.orders.size(); ++place)
      for (const u32 item : cover.orders[place])
        part_with(item).orders[place].push_back(number_[item]);
  }

  std::vector<Cover> parts;

 private:
  Cover& part_with(u32 item) { return parts[part_of_[item]]; }

  // Those of the items that are in the part of `fellow`, by their numbers there.
  std::vector<u32> renumbered(std::span<const u32> items, u32 fellow) const {
    std::vector<u32> own;
    for (const u32 item : items)
      if (part_of_[item] == part_of_[fellow]) own.push_back(number_[item]);
    return own;
  }

  void add_hints(u32 item) {
    Cover& part = part_with(item);
    if (cover_.relays.size() != 0) part.relays.add_vertex(renumbered(cover_.relays[item], item));
    if (cover_.neighbours.size() != 0)
      part.neighbours.add_vertex(renumbered(cover_.neighbours[item], item));
    for (std::size_t place = 0; place < cover_.valuations.size(); ++place)
      part.valuations[place].push_back(cover_.valuations[place][item]);
  }

  void add_option(u32 option) {
    const std::span<const u32> items = cover_.options[option];
    Cover& part = part_with(items[0]);
    part.add_option(renumbered(items, items[0]), cover_.charges[option]);
    if (!cover_.colours.empty() && part.has_colours())
      for (const u32 item : items) part.colours.push_back(cover_.colour(option, item));
    if (!cover_.alone_on.empty()) part.alone_on.push_back(number_[cover_.alone_on[option]]);
    if (!cover_.urgency.empty()) part.urgency.push_back(cover_.urgency[option]);
    if (const mpz_class* const weight = cover_.weight(option)) {
      part.weight_of.push_back(part.weights.size());
      part.weights.push_back(*weight);
    }
  }

  const Cover& cover_;
  std::vector<u32> part_of_, number_;  // by item
};

}  // namespace

std::vector<Cover> parts_of(const Cover& cover, Index few_options) {
  for (u32 supply = 0; supply < cover.supplies.size(); ++supply)
    if (supply != cover.tallied && !cover.supplies[supply].range.is_free()) return {};
  std::vector<u32> part_of = part_numbers(cover, few_options);
  if (part_of.empty() || std::ranges::max(part_of) == 0) return {};
  return Splitting(cover, std::move(part_of)).parts;
}

Tally product_of(std::span<const Tally> factors, Index most, Modulus mod, Context& context) {
  if (factors.size() <= 1) return factors.empty() ? Tally{{0, 1}} : factors[0];
  const Tally left = product_of(factors.first(factors.size() / 2), most, mod, context);
  const Tally right = product_of(factors.subspan(factors.size() / 2), most, mod, context);
  Tally product;
  for (const auto& [some, first] : left) {
    context.check();
    for (const auto& [more, second] : right)
      if (some + more <= most) product[some + more] += first * second;
  }
  return reduced(std::move(product), mod);
}

}  // namespace gridtally::cover
