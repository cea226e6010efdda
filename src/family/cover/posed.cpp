#include "family/cover/posed.hpp"

#include "run/snapshot/archive.hpp"
#include "solve/order/growth.hpp"
#include "text/tokens.hpp"

#include <map>
#include <unordered_map>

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

void require_sound_colours(const Instance& instance) {
  if (instance.colours.empty()) return;
  if (instance.colours.size() != instance.options.size())
    throw BadInput("the colours must be a list for each option, or none");
  for (std::size_t option = 0; option < instance.options.size(); ++option) {
    const std::vector<std::string>& colours = instance.colours[option];
    if (!colours.empty() && colours.size() != instance.options[option].size())
      fail<BadInput>("option {} must have a colour for each of its items, or for none", option);
    for (std::size_t place = 0; place < colours.size(); ++place)
      if (const Item& item = instance.items[instance.options[option][place]];
          !colours[place].empty() && !item.is_secondary)
        fail<BadInput>("option {} gives a colour to {}, which is a primary item", option,
                       in_quotes(item.name));
  }
}

// `given` goes by entry. A colour that only one option gives to an item is as good as none, and an
// item is coloured only if it has others. Those are numbered from 1 for each item.
void add_shared_colours(std::span<const u32> given, Cover& cover) {
  struct Use {
    Index options = 0;
    u32 colour = kNoColour;
  };
  std::map<std::pair<u32, u32>, Use> uses;  // by item and given colour
  std::vector<u32> highest(cover.size(), kNoColour);
  for (std::size_t entry = 0; entry < given.size(); ++entry) {
    if (given[entry] == kNoColour) continue;
    const u32 item = cover.options.targets[entry];
    if (Use& use = uses[{item, given[entry]}]; ++use.options == 2) {
      use.colour = ++highest[item];
      cover.items[item] = kColoured;
    }
  }
  if (!cover.has_colours()) return;
  cover.colours.resize(given.size(), kNoColour);
  for (std::size_t entry = 0; entry < given.size(); ++entry)
    if (given[entry] != kNoColour)
      cover.colours[entry] = uses[{cover.options.targets[entry], given[entry]}].colour;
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
  add_colours(instance);
  cover.orders = candidate_orders(cover, leading_items(instance, cover), context);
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

void Posed::add_colours(const Instance& instance) {
  require_sound_colours(instance);
  if (instance.colours.empty()) return;
  std::unordered_map<std::string_view, u32> numbers{{"", kNoColour}};
  std::vector<u32> of_item(cover.size());  // in the option in hand
  for (u32 option = 0; option < cover.options.size(); ++option) {
    const std::vector<u32>& items = instance.options[origin_[option]];
    for (std::size_t place = 0; place < items.size(); ++place)
      of_item[items[place]] =
          numbers.emplace(instance.colour(origin_[option], place), numbers.size()).first->second;
    for (const u32 item : cover.options[option]) given_.push_back(of_item[item]);
  }
  add_shared_colours(given_, cover);
}

Selection Posed::checked(const Solution& solution, std::string_view method, const Run& run) const {
  Selection selection{{}, {std::string(method), run.verify ? "counting its items" : ""}};
  std::vector<Index> times(asked_.size());
  std::vector<u32> colours(asked_.size(), kNoColour);
  for (const u32 option : solution) {
    // Options that give an item the same colour have it once between them.
    for (u32 entry = cover.options.starts[option]; entry < cover.options.starts[option + 1];
         ++entry) {
      const u32 item = cover.options.targets[entry];
      const u32 colour = given_.empty() ? kNoColour : given_[entry];
      if (colour == kNoColour || std::exchange(colours[item], colour) != colour) ++times[item];
    }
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
  if (!cover.colours.empty()) out.list(cover.colours);
}

}  // namespace gridtally::cover
