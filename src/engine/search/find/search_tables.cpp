#include "engine/search/find/search_tables.hpp"

namespace gridtally::cover {

SearchTables::SearchTables(const Cover& cover, const Order& order)
    : form(cover, order), sketches(form.options.size()), options_end(form.supplies.size()) {
  for (u32 option = 0; option < form.options.size(); ++option) {
    for (const u32 item : form.options[option]) sketches[option].add(item);
    for_each_distinct(form.charges[option], [&](u32 supply, i32 times) {
      if (form.supplies[supply].most != kMany) sketches[option].add(member_for(supply));
      options_end[supply] = option + 1;
      draws_twice |= times > 1;
    });
  }
  are_sketches_exact = !draws_twice && member_for(form.supplies.size()) <= Sketch::kBits;

  for (u32 supply = 0; supply < form.supplies.size(); ++supply)
    if (form.supplies[supply].least > 0) required.push_back(supply);
  std::ranges::sort(required, {},
                    [&](u32 supply) { return std::pair(options_end[supply], supply); });
}

}  // namespace gridtally::cover
