// Someone's own solution, against the definition.
#include "family/cover/posed.hpp"
#include "family/cover/words.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace gridtally::cover {
namespace {

Words in_order(Words words) {
  std::ranges::sort(words);
  return words;
}

// Equal lines are different options, so each of them may be taken once.
std::vector<u32> places_of(const std::vector<Words>& given, const Instance& instance,
                           std::vector<Fault>& faults, const Context& context) {
  std::map<Words, std::vector<u32>> unused;
  for (const Words& words : given) unused.try_emplace(in_order(words));
  std::map<Words, Index> copies;
  for (u32 option = 0; option < instance.options.size(); ++option) {
    context.check();
    const auto found = unused.find(in_order(words_of(instance, option)));
    if (found == unused.end()) continue;
    found->second.push_back(option);
    ++copies[found->first];
  }
  const auto is_secondary = [&](u32 item) { return instance.items[item].is_secondary; };
  std::vector<u32> places;
  for (const Words& words : given) {
    const auto blame = [&](const char* rule) {
      faults.push_back({fmt::to_string(fmt::join(words, " ")), rule});
    };
    std::vector<u32>& left = unused[in_order(words)];
    if (left.empty()) {
      blame(copies.contains(in_order(words)) ? "this option is taken too often"
                                             : "this is not one of the options");
      continue;
    }
    places.push_back(left.back());
    left.pop_back();
    if (std::ranges::all_of(instance.options[places.back()], is_secondary))
      blame("an option with no primary item is never taken");
  }
  return places;
}

std::string times_in_words(const Item& item) {
  if (item.is_secondary) return "at most 1";
  if (item.least == item.most) return std::to_string(item.least);
  return fmt::format("from {} to {}", item.least, item.most);
}

}  // namespace

std::vector<Fault> check(const Instance& instance, const std::vector<Words>& given,
                         const Run& run) {
  Context context(run);
  const Posed sound(instance, context);  // or it throws
  std::vector<Fault> faults;
  std::vector<Index> times(instance.items.size());
  // Options that give an item the same colour have it once between them.
  std::vector<std::set<std::string_view>> colours(instance.items.size());
  for (const u32 option : places_of(given, instance, faults, context))
    for (std::size_t place = 0; place < instance.options[option].size(); ++place) {
      const u32 item = instance.options[option][place];
      const std::string_view colour = instance.colour(option, place);
      if (colour.empty() || colours[item].insert(colour).second) ++times[item];
    }
  for (std::size_t place = 0; place < times.size(); ++place) {
    const Item& item = instance.items[place];
    if ((item.is_secondary ? Range{0, 1} : Range{item.least, item.most}).contains(times[place]))
      continue;
    if (!colours[place].empty())
      faults.push_back({item.name, "the options that have it do not agree on a colour"});
    else
      faults.push_back({item.name, fmt::format("{} {} it, and it takes {}", times[place],
                                               times[place] == 1 ? "option has" : "options have",
                                               times_in_words(item))});
  }
  return faults;
}

}  // namespace gridtally::cover
