// Large neighbourhood search (Shaw, CP 1998): makes a solution cheaper window by window, for covers
// too large to be solved whole. A window is the items nearest to a centre.
//
// Round an option that wastes something, the options are taken out, and a small sweep lays the
// cheapest in their place. That alone soon sticks: one bare cell is of no use until others join it.
// So among ways that cost the same, the sweep takes the one whose waste comes latest in the order.
// A pass along the order then drives the waste before it, until it meets more and cancels.
//
//     a a . c        a a c c
//     a b c c   ->   a b b c      and the next window starts from there
//     b b d d        . b d d
//
// Each pass takes another of the cover's orders, or goes backwards. After one that gained nothing,
// the windows grow.
#include "arith/random.hpp"
#include "base/tuning.hpp"
#include "solve/optimum/by_sweep.hpp"
#include "solve/optimum/solvers.hpp"
#include "solve/optimum/subproblem.hpp"

#include <algorithm>
#include <iterator>

namespace gridtally::cover {
namespace {

class WindowRepairs final : public Solver {
 public:
  explicit WindowRepairs(Minimisation& problem) : problem_(problem), flat_(problem.flat) {}

  bool work(double seconds) override {
    if (!problem_.best()) return true;
    if (waste_.empty()) prepare();
    adopt(*problem_.best());
    seconds_left_ += seconds;  // a window that ran over is paid for now
    try {
      while (seconds_left_ > 0 && cost_ > problem_.bound() && is_useful()) go_on();
    } catch (const OverLimit&) {
      problem_.offer(options());
      throw;
    }
    problem_.offer(options());
    return is_useful();
  }

 private:
  // Waste is weighed by kWeight, and up to kLateness more if it comes early in its window.
  static constexpr i64 kWeight = 1 << 12, kLateness = 1 << 8;

  // A window as large as the cover is better left to the other solvers.
  bool is_useful() const { return 2 * size_ <= std::ssize(problem_.order); }

  void prepare() {
    constexpr i64 kGrain = Prices::kScale >> 10;  // less is only the rounding of the prices
    waste_ = even_prices(flat_, problem_.costs.of_option).excess;
    for (i64& waste : waste_) waste /= kGrain;
    seen_.resize(flat_.size());
    visited_.resize(flat_.size());
    place_of_ = problem_.place_of;
    order_ = problem_.order;
  }

  void adopt(const Solution& solution) {
    partial_.emplace(flat_);
    is_taken_.assign(flat_.options.size(), false);
    cost_ = 0;
    for (const u32 option : solution) take(option);
  }

  Solution options() const {
    Solution all;
    for (u32 option = 0; option < is_taken_.size(); ++option)
      if (is_taken_[option]) all.push_back(option);
    return all;
  }

  void take(u32 option) {
    partial_->take(option);
    is_taken_[option] = true;
    cost_ += problem_.costs.of_option[option];
  }

  void drop(u32 option) {
    partial_->drop(option);
    is_taken_[option] = false;
    cost_ -= problem_.costs.of_option[option];
  }

  void go_on() {
    constexpr double kSecondsToLook = 3e-8;
    if (next_ == order_.size()) return start_pass();
    const u32 item = order_[next_++];
    seconds_left_ -= kSecondsToLook;
    const auto wastes = [&](u32 option) { return is_taken_[option] && waste_[option] > 0; };
    if (visited_[item] != pass_ && std::ranges::any_of(flat_.meeting[item], wastes))
      repair_around(item);
  }

  void start_pass() {
    constexpr Index kIdlePassesToGrow = 2;
    idle_passes_ = cost_ < std::exchange(cost_before_pass_, cost_) ? 0 : idle_passes_ + 1;
    if (idle_passes_ == kIdlePassesToGrow) {
      idle_passes_ = 0;
      size_ += ceil_div(size_, 8);
      breadth_ += ceil_div(breadth_, 2);
    }
    const std::vector<Order>& orders = problem_.cover.orders;
    order_ = orders[random_.below(orders.size())];
    if (pass_++ % 2 == 1) std::ranges::reverse(order_);
    for (u32 place = 0; place < order_.size(); ++place) place_of_[order_[place]] = place;
    next_ = 0;
  }

  // The nearest items, the centre first: by the cover's neighbours, or else by shared options.
  std::vector<u32> items_around(u32 centre) {
    std::vector<u32> items;
    ++window_;
    const auto add = [&](u32 item) {
      const bool has_room = std::ssize(items) < size_ && item < flat_.first_supply;
      if (has_room && std::exchange(seen_[item], window_) != window_) items.push_back(item);
    };
    add(centre);
    const Adjacency& neighbours = problem_.cover.neighbours;
    for (std::size_t head = 0; head < items.size();) {
      const u32 item = items[head++];
      if (neighbours.size() != 0) {
        std::ranges::for_each(neighbours[item], add);
        continue;
      }
      for (const u32 option : flat_.meeting[item])
        std::ranges::for_each(flat_.options[option], add);
    }
    return items;
  }

  template <class Wanted>
  std::vector<u32> options_on(std::span<const u32> items, Wanted wanted) {
    constexpr double kSecondsToTest = 1e-8;
    std::vector<u32> options;
    for (const u32 item : items) {
      seconds_left_ -= kSecondsToTest * static_cast<double>(flat_.meeting[item].size());
      std::ranges::copy_if(flat_.meeting[item], std::back_inserter(options), wanted);
    }
    std::ranges::sort(options);
    options.erase(std::unique(options.begin(), options.end()), options.end());
    return options;
  }

  // By candidate. A little noise makes passes over the same solution differ.
  std::vector<i64> weights_in(const Cover& window, std::span<const u32> candidates) {
    const Order& order = window.orders[0];
    std::vector<i64> earliness(window.size());
    for (Index place = 0; place < std::ssize(order); ++place)
      earliness[order[place]] = kLateness - kLateness * place / std::ssize(order);
    std::vector<i64> weights;
    for (u32 option = 0; option < candidates.size(); ++option) {
      i64 weight = 0;
      for (const u32 item : window.options[option]) weight = std::max(weight, earliness[item]);
      weight += kWeight + random_.between(0, kLateness / 8);
      weights.push_back(weight * waste_[candidates[option]]);
    }
    return weights;
  }

  // In place of `old`, which are candidates too. Nothing if the sweep finds none as good.
  std::optional<Solution> best_of(const std::vector<u32>& candidates, const Solution& old) {
    const Cover window = subproblem(flat_, *partial_, candidates, place_of_);
    const std::vector<i64> weights = weights_in(window, candidates);
    i64 ceiling = 0;
    for (const u32 option : old)
      ceiling += weights[std::ranges::lower_bound(candidates, option) - candidates.begin()];
    seconds_left_ -= CheapestSweep::seconds_to_compile(window);
    try {
      CheapestSweep sweep(window, window.orders[0], false, problem_.context);
      auto result = sweep.run(weights, {.ceiling = ceiling, .breadth = breadth_});
      seconds_left_ -= result.seconds;
      if (!result.path) return {};
      for (u32& option : *result.path) option = candidates[option];
      return result.path;
    } catch (const OverLimit&) {
      return {};  // the window is too wide, or else the next one notices that time is up
    }
  }

  void repair_around(u32 centre) {
    constexpr Index kItemsForEachVisited = 8;  // waste nearer the rim gets a window of its own
    problem_.context.check();
    std::vector<u32> items = items_around(centre);
    for (Index i = 0; i <= (std::ssize(items) - 1) / kItemsForEachVisited; ++i)
      visited_[items[i]] = pass_;
    const Solution old = options_on(items, [&](u32 option) { return is_taken_[option]; });
    for (const u32 option : old) {
      drop(option);
      for (const u32 item : flat_.options[option])
        if (flat_.is_exact(item) && seen_[item] != window_) items.push_back(item);
    }
    const std::vector<u32> candidates =
        options_on(items, [&](u32 option) { return !is_taken_[option] && partial_->fits(option); });
    const std::optional<Solution> found = best_of(candidates, old);
    const bool is_kept = found && problem_.cost_of(*found) <= problem_.cost_of(old);
    for (const u32 option : is_kept ? *found : old) take(option);
  }

  Minimisation& problem_;
  const FlatCover& flat_;
  Random random_{0};
  std::vector<i64> waste_;  // by option: its excess under even prices
  Index size_ = tuning().optimum.window_items;
  Index breadth_ = tuning().optimum.window_breadth;
  double seconds_left_ = 0;

  // The solution in hand.
  std::optional<Partial> partial_;
  std::vector<bool> is_taken_;
  i64 cost_ = 0;

  // The pass in hand.
  u32 pass_ = 1;
  Order order_;
  std::vector<u32> place_of_;
  std::size_t next_ = 0;
  std::vector<u32> visited_;  // by item: the last pass in which it was near a window's centre
  i64 cost_before_pass_ = INT64_MAX;
  Index idle_passes_ = 0;
  u32 window_ = 0;
  std::vector<u32> seen_;  // by item: the last window that had it
};

}  // namespace

std::unique_ptr<Solver> repair_solver(Minimisation& problem) {
  return std::make_unique<WindowRepairs>(problem);
}

}  // namespace gridtally::cover
