// Two items are neighbours if an option has both. An order is grown from an item with few
// neighbours, and always goes on with one that is on the frontier: the oldest, which is Cuthill and
// McKee's way to a narrow band, or the one that brings in fewest others. The second is not misled
// by an item that is everyone's neighbour, as a piece is among cells.
#include "solve/order/growth.hpp"

#include "model/steps.hpp"

#include <set>

namespace gridtally::cover {
namespace {

class OrderGrowth {
 public:
  OrderGrowth(const Cover& cover, const Order& given, Context& context)
      : cover_(cover),
        context_(context),
        options_of_(cover.options.reversed(cover.size())),
        starts_(given),
        leads_(cover.size()),
        degree_(cover.size()),
        seen_(cover.size()) {
    for (const u32 item : given) {
      leads_[item] = true;
      for_each_neighbour(item, [&](u32 /*other*/) { ++degree_[item]; });
    }
    std::ranges::stable_sort(starts_, {}, [&](u32 item) { return degree_[item]; });
  }

  Order grow(bool is_thrifty) {
    is_thrifty_ = is_thrifty;
    strangers_ = is_thrifty ? degree_ : std::vector<u32>(degree_.size());
    arrival_.assign(degree_.size(), kNone);
    arrivals_ = 0;
    Order order;
    std::vector<u32> fresh;
    for (const u32 start : starts_) {
      if (arrival_[start] == kNone) admit(start);
      while (!frontier_.empty()) {
        order.push_back(std::get<2>(frontier_.extract(frontier_.begin()).value()));
        fresh.clear();
        for_each_neighbour(order.back(), [&](u32 other) {
          if (arrival_[other] == kNone) fresh.push_back(other);
        });
        std::ranges::stable_sort(fresh, {}, [&](u32 item) { return degree_[item]; });
        for (const u32 item : fresh) admit(item);
      }
    }
    return order;
  }

 private:
  using Rank = std::tuple<u32, u32, u32>;

  Rank rank_of(u32 item) const { return {strangers_[item], arrival_[item], item}; }

  template <class Visit>
  void for_each_neighbour(u32 item, Visit visit) {
    context_.check();
    seen_[item] = ++round_;
    for (const u32 option : options_of_[item])
      for (const u32 other : cover_.options[option])
        if (std::exchange(seen_[other], round_) != round_) visit(other);
  }

  void admit(u32 item) {
    arrival_[item] = arrivals_++;
    if (leads_[item]) frontier_.insert(rank_of(item));
    if (!is_thrifty_) return;
    for_each_neighbour(item, [&](u32 other) {
      if (!leads_[other]) return;
      const bool was_waiting = frontier_.erase(rank_of(other)) > 0;
      --strangers_[other];
      if (was_waiting) frontier_.insert(rank_of(other));
    });
  }

  const Cover& cover_;
  Context& context_;
  Adjacency options_of_;  // by item
  Order starts_;
  std::vector<bool> leads_;
  std::vector<u32> degree_;
  std::vector<u64> seen_;  // the last round that met each
  u64 round_ = 0;
  bool is_thrifty_ = false;
  std::vector<u32> strangers_;  // by item: its neighbours that have not arrived
  std::vector<u32> arrival_;    // on the frontier; kNone before that
  u32 arrivals_ = 0;
  std::set<Rank> frontier_;  // the leading items that have arrived, and are not in the order yet
};

}  // namespace

std::vector<Order> candidate_orders(const Cover& cover, const Order& given, Context& context) {
  // Beyond so many visits for each entry, options are so long that no order is narrow.
  constexpr double kMostVisitsPerEntry = 100;
  double visits = 0;
  for (u32 option = 0; option < cover.options.size(); ++option)
    visits += std::pow(cover.options[option].size(), 2);
  if (visits > kMostVisitsPerEntry * static_cast<double>(cover.options.targets.size()))
    return {given};
  OrderGrowth growth(cover, given, context);
  return {given, growth.grow(true), growth.grow(false)};
}

Order order_for_sweep(const Cover& cover, const Order& order) {
  constexpr std::size_t kMostEndingTogether = 2;
  const Steps steps(cover, order);
  std::vector<bool> is_listed(cover.size());
  for (const u32 item : order) is_listed[item] = true;
  std::vector<std::vector<u32>> ending_at(cover.size());  // by leading item
  for (u32 item = 0; item < cover.size(); ++item) {
    const Range& range = cover.items[item];
    if (!is_listed[item] && steps.last[item] != kNone && !range.is_free())
      ending_at[steps.lead[steps.last[item]]].push_back(item);
  }
  Order longer;
  for (const u32 lead : order) {
    longer.push_back(lead);
    if (ending_at[lead].size() > kMostEndingTogether)
      longer.insert(longer.end(), ending_at[lead].begin(), ending_at[lead].end());
  }
  return longer;
}

}  // namespace gridtally::cover
