#include "engine/search/find/colour_bound.hpp"

namespace gridtally::cover {

ColourBound::ColourBound(const ExactForm& form, std::span<const i32> colours)
    : spreads_(form.supplies.size()),
      bare_(std::accumulate(colours.begin(), colours.end(), Index{0})) {
  std::vector<bool> has_option(spreads_.size());
  for (u32 option = 0; option < form.options.size(); ++option) {
    Index& sum = sums_.emplace_back();
    for (const u32 item : form.options[option]) sum += colours[item];
    const u32 supply = form.charges[option][0];
    Spread& spread = spreads_[supply];
    if (!has_option[supply]) spread = {sum, sum, 0};
    has_option[supply] = true;
    spread = {.lowest = std::min(spread.lowest, sum),
              .highest = std::max(spread.highest, sum),
              .stride = std::gcd(spread.stride, sum - spread.lowest)};
  }
}

bool ColourBound::allows(std::span<const Range> to_come) const {
  Index lowest = 0;
  Index highest = 0;
  Index required = 0;  // the lowest sum of the options that must come
  Index stride = 0;    // every sum differs from that by a multiple of this
  const auto admit_step = [&](Index step) {
    if (step != stride && stride != 1) stride = std::gcd(stride, step);
  };
  for (std::size_t supply = 0; supply < spreads_.size(); ++supply) {
    const auto& [least, most] = to_come[supply];
    if (most == 0) continue;
    const Spread& spread = spreads_[supply];
    lowest += spread.lowest * (spread.lowest < 0 ? most : least);
    highest += spread.highest * (spread.highest < 0 ? least : most);
    required += spread.lowest * least;
    admit_step(spread.stride);
    if (least != most) admit_step(spread.lowest);
  }
  return lowest <= bare_ && bare_ <= highest && (stride == 0 || (bare_ - required) % stride == 0);
}

}  // namespace gridtally::cover
