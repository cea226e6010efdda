#include "solve/order/order.hpp"

#include "base/tuning.hpp"
#include "solve/order/beam.hpp"

#include <unordered_set>

namespace gridtally::cover {
namespace {

// Measures orders of the whole cover, or of one part, in time that is linear in that part.
class Gauge {
 public:
  explicit Gauge(const Cover& cover)
      : cover_(cover),
        meeting_(cover.options.reversed(cover.size())),
        is_carried_(cover.size(), true),
        option_seen_(cover.options.size()),
        item_seen_(cover.size()),
        item_spent_(cover.size()),
        last_(cover.size()) {
    for (const u32 item : cover.orders[0])
      is_carried_[item] = !cover.is_relayed(item) && !cover.items[item].is_free();
  }

  Load load(std::span<const u32> order) { return load_of(widths(order), cover_.growth); }

  std::vector<Index> widths(std::span<const u32> order) {
    ++round_;
    std::vector<Index> change(order.size());  // of the width, by place
    for (u32 place = 0; place < order.size(); ++place)
      for_each_concerned(order[place], [&](u32 item) {
        // The item was to leave at its last place so far, and now leaves here.
        const bool is_new = std::exchange(item_seen_[item], round_) != round_;
        ++change[is_new ? place : last_[item]];
        --change[place];
        last_[item] = place;
      });
    std::partial_sum(change.begin(), change.end(), change.begin());
    return change;
  }

  // By place in the order: the items that its steps concern, each once.
  Adjacency footprints(std::span<const u32> order) {
    ++round_;
    Adjacency all;
    for (const u32 lead : order) {
      std::unordered_set<u32> named;
      for_each_concerned(lead, [&](u32 item) {
        if (named.insert(item).second) all.targets.push_back(item);
      });
      all.end_vertex();
    }
    return all;
  }

 private:
  // An option belongs to the first item that reaches it in this round.
  template <class Visit>
  void for_each_concerned(u32 lead, Visit visit) {
    const auto visit_if_carried = [&](u32 item) {
      if (is_carried_[item] != 0 && item_spent_[item] != round_) visit(item);
    };
    visit_if_carried(lead);
    std::ranges::for_each(cover_.relays_of(lead), visit_if_carried);
    for (const u32 option : meeting_[lead]) {
      if (std::exchange(option_seen_[option], round_) == round_) continue;
      std::ranges::for_each(cover_.options[option], visit_if_carried);
      if (const u32 item = cover_.item_spent_by(option); item != kNone) item_spent_[item] = round_;
    }
  }

  const Cover& cover_;
  Adjacency meeting_;           // by item: its options
  std::vector<u8> is_carried_;  // by item: whether the frontier has to remember it
  u32 round_ = 0;
  std::vector<u32> option_seen_, item_seen_;  // the last round that met each
  std::vector<u32> item_spent_;               // the last round in which it ceased to matter
  std::vector<u32> last_;                     // by item: its last place so far
};

// For each of the cover's orders: its items, by the least item of their part.
std::vector<Adjacency> orders_by_part(const Cover& cover) {
  Components parts(cover.size());
  for (u32 option = 0; option < cover.options.size(); ++option)
    for (const u32 item : cover.options[option]) parts.join(item, cover.options[option][0]);
  for (u32 item = 0; item < cover.size(); ++item)
    for (const u32 relay : cover.relays_of(item)) parts.join(item, relay);
  std::vector<Adjacency> all;
  for (const Order& order : cover.orders) {
    Adjacency part_at;
    for (const u32 item : order) {
      part_at.targets.push_back(parts[item]);
      part_at.end_vertex();
    }
    Adjacency& by_part = all.emplace_back(part_at.reversed(cover.size()));
    for (u32& place : by_part.targets) place = order[place];
  }
  return all;
}

// Whether an item's steps concern the same items in every order.
bool has_fixed_footprints(const Cover& cover) {
  std::vector<bool> is_listed(cover.size());
  for (const u32 item : cover.orders[0]) is_listed[item] = true;
  const auto listed = [&](u32 item) { return is_listed[item]; };
  return std::ranges::count_if(cover.options.targets, listed) == cover.options.size();
}

// Ever wider beams, for as long as they cost less than the sweep might, and that is within reach.
Order improved_by_beams(Order best, double growth, Gauge& gauge, BeamBudget& budget,
                        Context& context) {
  constexpr std::size_t kFirstBreadth = 8, kWidening = 8, kLastBreadth = 32768;
  constexpr double kLargestPart = 20'000;  // a beam is quadratic in the part
  constexpr double kMostBeamStates = 2e7;  // which bounds the memory of their history
  constexpr double kHopelessStates = 1e16;
  constexpr std::size_t kBreadthIfHopeless = 64;
  const double size = best.size();
  long double states = gauge.load(best).states;
  int beams = 0;
  for (std::size_t breadth = kFirstBreadth; breadth <= kLastBreadth && size < kLargestPart;
       breadth *= kWidening) {
    // One state of a beam takes as long as so many of a sweep.
    const double work = breadth * size * (100 + size / 10);
    const bool is_optional = beams >= tuning().sweep.least_beams;
    if (is_optional && work > states) break;
    if (breadth > kBreadthIfHopeless && states > kHopelessStates) break;
    if (breadth * size > kMostBeamStates) break;
    if (is_optional && work > budget.most) {
      budget.wanted = std::min(budget.wanted, work);
      break;
    }
    ++beams;
    Order found = beam_order(gauge.footprints(best), growth, breadth, context);
    for (u32& place : found) place = best[place];
    if (const long double fewer = gauge.load(found).states; fewer < states) {
      best = std::move(found);
      states = fewer;
    }
  }
  return best;
}

}  // namespace

Order narrowest_order(const Cover& cover, bool detour, Context& context, BeamBudget* budget) {
  BeamBudget unlimited;
  if (budget == nullptr) budget = &unlimited;
  // A tie goes to the earlier order. Sums of whole powers are exact, and others need a margin.
  const double margin = cover.growth == std::floor(cover.growth) ? 1 : 1 - 1e-6;
  const std::vector<Adjacency> candidates = orders_by_part(cover);
  const bool tries_beams = cover.seeks_order && has_fixed_footprints(cover);
  Gauge gauge(cover);
  Order whole;
  for (Index part = 0; part < cover.size(); ++part) {
    std::span<const u32> best = candidates[0][part];
    if (best.size() <= 1) {
      whole.insert(whole.end(), best.begin(), best.end());
      continue;
    }
    long double fewest = HUGE_VALL;
    for (const Adjacency& candidate : candidates) {
      context.check();
      if (const long double states = gauge.load(candidate[part]).states; states < margin * fewest) {
        best = candidate[part];
        fewest = states;
      }
    }
    Order order(best.begin(), best.end());
    if (tries_beams)
      order = improved_by_beams(std::move(order), cover.growth, gauge, *budget, context);
    whole.insert(whole.end(), order.begin(), order.end());
  }
  if (detour) std::ranges::reverse(whole);
  return whole;
}

std::vector<Index> widths_of(const Cover& cover, const Order& order) {
  return Gauge(cover).widths(order);
}

Load load_of(std::span<const Index> widths, double growth) {
  Load load;
  std::vector<long double> powers{1};
  for (const Index width : widths) {
    while (std::ssize(powers) <= width) powers.push_back(powers.back() * growth);
    load.states += powers[width];
    load.widest = std::max(load.widest, width);
  }
  return load;
}

Load load_of(const Cover& cover, const Order& order) { return Gauge(cover).load(order); }

}  // namespace gridtally::cover
