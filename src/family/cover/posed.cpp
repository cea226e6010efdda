#include "family/cover/posed.hpp"

#include "family/cover/orders.hpp"
#include "run/archive.hpp"
#include "solve/order/order.hpp"
#include "text/tokens.hpp"

namespace gridtally::cover {
namespace {

// A bound that the item's options cannot pass is none, and the sweep then need not count up to it.
Range within_reach(Range range, Index options) {
  if (range.least > options) return {options + 1, options + 1};
  if (range.most > 1 && range.most >= options) range.most = kMany;
  return range;
}

// The items at which options are decided. One that is met once decides all its options in a step,
// so an item with a multiplicity leads only where there is no such one.
Order leading_items(const Instance& instance, const Cover& cover) {
  const auto is_primary = [&](u32 item) { return !instance.items[item].is_secondary; };
  const auto is_once = [&](u32 item) { return is_primary(item) && cover.items[item].most == 1; };
  std::vector<bool> is_needed(cover.size());
  for (u32 option = 0; option < cover.options.size(); ++option)
    if (std::ranges::none_of(cover.options[option], is_once))
      for (const u32 item : cover.options[option]) is_needed[item] = is_primary(item);
  Order leading;
  for (u32 item = 0; item < cover.size(); ++item)
    if (is_once(item) || is_needed[item]) leading.push_back(item);
  return leading;
}

}  // namespace

Posed::Posed(const Instance& instance, Context& context) {
  for (const Item& item : instance.items) {
    const Range& range =
        asked_.emplace_back(item.is_secondary ? Range{0, 1} : Range{item.least, item.most});
    if (range.least < 0 || range.least > range.most)
      fail<BadInput>("the multiplicity of {} is negative, or an empty range", in_quotes(item.name));
  }
  add_options(instance, context);
  std::vector<Index> options_with(asked_.size());
  for (const u32 item : cover.options.targets) ++options_with[item];
  for (std::size_t item = 0; item < asked_.size(); ++item)
    cover.items.push_back(within_reach(asked_[item], options_with[item]));
  cover.orders = candidate_orders(cover, leading_items(instance, cover), context);
  order = narrowest_order(cover, false, context);
}

void Posed::add_options(const Instance& instance, Context& context) {
  constexpr double kBytesPerEntry = 40;  // with the tables that either method makes of them
  double entries = 0;
  for (const std::vector<u32>& option : instance.options)
    entries += static_cast<double>(option.size() + 1);
  context.require_memory(kBytesPerEntry * entries, "the options");
  Index ignored = 0;
  std::vector<u32> items;
  for (u32 place = 0; place < instance.options.size(); ++place) {
    items = instance.options[place];
    std::ranges::sort(items);
    if (!items.empty() && items.back() >= asked_.size())
      fail<BadInput>("option {} has an item that is not among the items", place);
    if (const auto twin = std::ranges::adjacent_find(items); twin != items.end())
      fail<BadInput>("option {} has the item {} twice", place,
                     in_quotes(instance.items[*twin].name));
    if (std::ranges::all_of(items, [&](u32 item) { return instance.items[item].is_secondary; })) {
      ++ignored;
    } else if (std::ranges::none_of(items, [&](u32 item) { return asked_[item].most == 0; })) {
      cover.add_option(items);
      origin_.push_back(place);
    }
  }
  if (ignored > 0)
    context.warn(
        fmt::format("{} no primary item, and {} left out",
                    ignored == 1 ? "an option has" : fmt::format("{} options have", ignored),
                    ignored == 1 ? "is" : "are"));
}

Selection Posed::checked(const Solution& solution, std::string_view method, const Run& run) const {
  Selection selection{{}, {std::string(method), run.verify ? "counting its items" : ""}};
  std::vector<Index> times(asked_.size());
  for (const u32 option : solution) {
    for (const u32 item : cover.options[option]) ++times[item];
    selection.options.push_back(origin_[option]);
  }
  std::ranges::sort(selection.options);
  bool is_sound = std::ranges::adjacent_find(selection.options) == selection.options.end();
  for (std::size_t item = 0; item < asked_.size(); ++item)
    is_sound &= asked_[item].contains(times[item]);
  if (!is_sound) fail<VerifyFailed>("method {} gave something that is not a solution", method);
  return selection;
}

void identify(const Cover& cover, Writer& out) {
  out.list(std::string_view("cover"));
  out.list(cover.items);
  out.list(cover.options.starts);
  out.list(cover.options.targets);
}

}  // namespace gridtally::cover
