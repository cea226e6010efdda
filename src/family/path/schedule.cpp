#include "family/path/schedule.hpp"

#include "base/pace.hpp"
#include "lattice/directions.hpp"
#include "solve/order/beam.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace gridtally::path {
namespace {

using cover::kNone;
using Order = std::vector<u32>;

// A vertex on the frontier multiplies the states by about this.
constexpr double kGrowth = 2.8;
constexpr int kMostSlots = 25;  // of five bits

class Scheduler {
 public:
  Scheduler(const Graph& graph, const Course& course, Context& context)
      : graph_(graph), course_(course), context_(context), images_(graph.size()) {
    std::iota(images_.begin(), images_.end(), 0);
    if (course.symmetry != 0) images_ = graph.symmetries[course.symmetry];
  }

  Schedule run() {
    const auto geometry = geometry_of(graph_.board);
    const Order order =
        course_.side ? order_along(graph_.cells, *geometry, *course_.side) : best_order(*geometry);
    const auto slice_of = [&](u32 vertex) {
      return geometry->key_along(graph_.cells[vertex], course_.side.value_or(0))[0];
    };
    places_.resize(order.size());
    for (u32 place = 0; place < order.size(); ++place) places_[order[place]] = place;
    slots_.assign(order.size(), kNoSlot);
    is_decided_.resize(graph_.size() + graph_.neighbours.targets.size());
    for (u32 vertex = 0; vertex < graph_.size(); ++vertex)
      edges_left_.push_back(graph_.neighbours[vertex].size());
    Pace pace(context_);
    for (u32 place = 0; place < order.size(); ++place) {
      pace.spend(100);
      add_step(order[place]);
      if (course_.side && place + 1 < order.size() &&
          slice_of(order[place + 1]) != slice_of(order[place]))
        pack();
    }
    return std::move(schedule_);
  }

 private:
  static constexpr u8 kNoSlot = UINT8_MAX;

  // About the states of all the steps. A vertex is on the frontier while some of its edges are
  // decided, and not all.
  double load_of(const Order& order) const {
    std::vector<u32> steps(order.size(), kNone);
    for (u32 place = 0; place < order.size(); ++place)
      for (u32 vertex = order[place]; steps[vertex] == kNone; vertex = images_[vertex])
        steps[vertex] = place;
    std::vector<i32> changes(order.size());
    for (u32 vertex = 0; vertex < order.size(); ++vertex) {
      u32 first = steps[vertex], last = 0;
      for (const u32 other : graph_.neighbours[vertex]) {
        first = std::min(first, steps[other]);
        last = std::max(last, std::min(steps[vertex], steps[other]));
      }
      ++changes[first];
      --changes[std::max(first, last)];
    }
    double load = 0;
    for (i32 width = 0; const i32 change : changes)
      load += std::pow(kGrowth, std::min(width += change, 4 * kMostSlots));
    return load;
  }

  // A diagonal frontier has more states than its width says, so it serves only a symmetry, whose
  // images of a row may be the whole border.
  Order best_order(const Geometry& geometry) const {
    constexpr double kWorthABeam = 1e6, kMostForABeam = 1500, kFullestBox = 0.9, kClearlyLess = 0.3;
    constexpr std::size_t kBreadth = 32;
    Order best;
    double least = HUGE_VAL;
    const auto consider = [&](Order order, double margin) {
      context_.check();
      if (const double load = load_of(order); load < margin * least) {
        best = std::move(order);
        least = load;
      }
    };
    for (int course = 0; course < std::min(geometry.courses(), 3); ++course)
      consider(order_along(graph_.cells, geometry, course, course_.detour), 1 - 1e-9);
    if (course_.symmetry != 0)
      for (const int turns : {0, 1})
        consider(order_along(graph_.cells, Direction{turns, true, course_.detour}), kClearlyLess);
    else if (least > kWorthABeam && graph_.size() <= kMostForABeam &&
             graph_.size() < kFullestBox * area(graph_.board) && is_drawn(graph_.board))
      consider(cover::beam_order(concerns(), kGrowth, kBreadth, context_), kClearlyLess);
    if (course_.detour && course_.symmetry == 0) std::ranges::reverse(best);
    return best;
  }

  // By vertex: itself and its neighbours.
  Adjacency concerns() const {
    Adjacency all;
    for (u32 vertex = 0; vertex < graph_.size(); ++vertex) {
      all.targets.push_back(vertex);
      all.add_vertex(graph_.neighbours[vertex]);
    }
    return all;
  }

  void admit(u32 vertex, std::vector<u32>& touched) {
    if (std::ranges::count(touched, vertex) == 0) touched.push_back(vertex);
    if (slots_[vertex] != kNoSlot) return;
    slots_[vertex] = std::countr_one(used_);
    if (slots_[vertex] >= kMostSlots)
      fail<OverLimit>(
          "the frontier of a sweep of paths is limited to {} cells; a narrower board would help",
          kMostSlots);
    used_ |= 1U << slots_[vertex];
    schedule_.slots = std::max(schedule_.slots, slots_[vertex] + 1);
    frontier_.insert(std::ranges::upper_bound(frontier_, places_[vertex], {},
                                              [&](u32 other) { return places_[other]; }),
                     vertex);
  }

  // A vertex that has left the frontier keeps its slot's number. Its step is then empty.
  void add_step(u32 lead) {
    struct Pair {
      u32 a, b;
      u8 group;
    };
    std::vector<Pair> pairs;
    std::vector<u32> touched;
    if (slots_[lead] == kNoSlot)
      for (u32 vertex = lead; slots_[vertex] == kNoSlot; vertex = images_[vertex])
        admit(vertex, touched);
    u8 groups = 0;
    for (const u32 other : graph_.neighbours[lead]) {
      if (is_decided_[graph_.choice_of_edge(lead, other)]) continue;
      for (u32 a = lead, b = other; !is_decided_[graph_.choice_of_edge(a, b)];
           a = images_[a], b = images_[b]) {
        is_decided_[graph_.choice_of_edge(a, b)] = true;
        pairs.push_back({a, b, groups});
        for (const u32 vertex : {a, b}) {
          admit(vertex, touched);
          --edges_left_[vertex];
        }
      }
      ++groups;
    }
    std::stable_partition(touched.begin(), touched.end(),
                          [&](u32 vertex) { return edges_left_[vertex] == 0; });

    Step& step = schedule_.steps.emplace_back();
    for (const u32 vertex : touched) {
      step.vertices.push_back({vertex, slots_[vertex], std::min<u8>(edges_left_[vertex], 2)});
      if (edges_left_[vertex] != 0) continue;
      ++step.leaving;
      used_ &= ~(1U << slots_[vertex]);
      std::erase(frontier_, vertex);
    }
    const auto place_of = [&](u32 vertex) {
      return static_cast<u8>(std::ranges::find(touched, vertex) - touched.begin());
    };
    if (course_.symmetry == 0 && !pairs.empty()) step.lead = place_of(lead);
    for (const auto [a, b, group] : pairs)
      step.edges.push_back({graph_.choice_of_edge(a, b), place_of(a), place_of(b), group});
    for (const u32 vertex : frontier_) step.alive.push_back(slots_[vertex]);
  }

  void pack() {
    schedule_.steps.back().packs = true;
    for (std::size_t slot = 0; slot < frontier_.size(); ++slot) slots_[frontier_[slot]] = slot;
    used_ = (1U << frontier_.size()) - 1;
  }

  const Graph& graph_;
  Course course_;
  Context& context_;
  std::vector<u32> images_, places_;    // by vertex
  std::vector<u8> slots_, edges_left_;  // by vertex
  std::vector<bool> is_decided_;        // by choice
  std::vector<u32> frontier_;           // in order
  u32 used_ = 0;                        // a bit for each slot
  Schedule schedule_;
};

}  // namespace

Schedule schedule_of(const Graph& graph, const Course& course, Context& context) {
  return Scheduler(graph, course, context).run();
}

}  // namespace gridtally::path
