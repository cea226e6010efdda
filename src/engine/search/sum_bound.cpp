#include "engine/search/sum_bound.hpp"

#include <algorithm>
#include <numeric>

namespace gridtally::cover::backtrack {

SumBound::SumBound(const Cover& cover) : bare_items_(cover.size()) {
  if (cover.valuations.empty() || !std::ranges::all_of(cover.items, &Range::is_exactly_once))
    return;
  std::vector<Draw> draws(cover.options.size());
  for (u32 option = 0; option < draws.size(); ++option) {
    if (is_too_much(cover, option)) continue;
    if (cover.charges[option].size() != 1) return;
    draws[option] = {cover.charges[option][0], static_cast<u32>(cover.options[option].size())};
  }
  draws_ = std::move(draws);
  for (const Supply& supply : cover.supplies) wanted_.push_back(supply.range);
  to_come_ = wanted_;
  for (const std::vector<i32>& values : cover.valuations)
    valuations_.push_back(valuation_of(cover, values));
}

SumBound::Valuation SumBound::valuation_of(const Cover& cover, std::span<const i32> values) const {
  Valuation valuation{std::vector<Index>(draws_.size()), std::vector<Spread>(wanted_.size()),
                      std::accumulate(values.begin(), values.end(), Index{0})};
  std::vector<bool> has_option(wanted_.size());
  for (u32 option = 0; option < draws_.size(); ++option) {
    const u32 supply = draws_[option].supply;
    if (supply == kNone) continue;
    Index& sum = valuation.sums[option];
    for (const u32 item : cover.options[option]) sum += values[item];
    Spread& spread = valuation.spreads[supply];
    if (!has_option[supply]) spread = {sum, sum, 0};
    has_option[supply] = true;
    spread = {.lowest = std::min(spread.lowest, sum),
              .highest = std::max(spread.highest, sum),
              .stride = std::gcd(spread.stride, sum - spread.lowest)};
  }
  return valuation;
}

void SumBound::take(u32 option, int sign) {
  if (!is_on()) return;
  const auto [supply, items] = draws_[option];
  wanted_[supply].least -= sign;
  wanted_[supply].most -= sign;
  bare_items_ -= sign * Index{items};
  for (Valuation& valuation : valuations_) valuation.bare -= sign * valuation.sums[option];
}

bool SumBound::allows(std::span<const Index> on_offer) {
  for (std::size_t supply = 0; supply < wanted_.size(); ++supply) {
    Range& more = to_come_[supply];
    more.least = std::max<Index>(wanted_[supply].least, 0);
    more.most = std::min(wanted_[supply].most, bare_items_);
    if (!on_offer.empty()) more.most = std::min(more.most, on_offer[supply]);
    if (more.least > more.most) return false;
  }
  return std::ranges::all_of(valuations_, [&](const Valuation& one) { return can_make_up(one); });
}

bool SumBound::can_make_up(const Valuation& valuation) const {
  Index lowest = 0;
  Index highest = 0;
  Index required = 0;  // the lowest sum of the options that must come
  Index stride = 0;    // every sum differs from that by a multiple of this
  const auto admit_step = [&](Index step) {
    if (step != stride && stride != 1) stride = std::gcd(stride, step);
  };
  for (std::size_t supply = 0; supply < to_come_.size(); ++supply) {
    const auto& [least, most] = to_come_[supply];
    if (most == 0) continue;
    const Spread& spread = valuation.spreads[supply];
    lowest += spread.lowest * (spread.lowest < 0 ? most : least);
    highest += spread.highest * (spread.highest < 0 ? least : most);
    required += spread.lowest * least;
    admit_step(spread.stride);
    if (least != most) admit_step(spread.lowest);
  }
  const Index bare = valuation.bare;
  return lowest <= bare && bare <= highest && (stride == 0 || (bare - required) % stride == 0);
}

}  // namespace gridtally::cover::backtrack
