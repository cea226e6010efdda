#include "engine/sweep/cover/fold.hpp"

#include "engine/sweep/join.hpp"

#include <set>

namespace gridtally::cover {
namespace {

constexpr std::size_t kMostMiddles = 64;  // each takes a pass over the last layer

bool is_plain_exact_cover(const Cover& cover, const Pruning& pruning) {
  return (!cover.tallied || has_terms(cover, pruning)) &&
         std::ranges::all_of(cover.items, &Range::is_exactly_once) &&
         std::ranges::all_of(cover.supplies, &Range::is_free, &Supply::range);
}

// It begins earlier than its image does. A tie goes by the numbers.
bool is_of_first_half(u32 option, const Cover& cover, std::span<const u32> places,
                      const Symmetry& turn) {
  const auto start = [&](u32 of) {
    return std::pair(
        places[std::ranges::min(cover.options[of], {}, [&](u32 item) { return places[item]; })],
        of);
  };
  return start(option) < start(turn.options[option]);
}

// An item that the first half leaves bare has only the few later options, which a piece can block
// from afar. And it is at risk as soon as its own step takes nothing.
Adjacency neighbours_in(const Cover& halved, const Cover& cover, const Order& order,
                        const std::vector<bool>& is_early) {
  // Where most options are longer, their pairs of items cost more than they would save.
  constexpr std::size_t kLongestOption = 64;
  std::size_t pairs = 0;
  for (u32 option = 0; option < cover.options.size(); ++option)
    pairs += cover.options[option].size() * cover.options[option].size();
  const bool are_long = pairs > kLongestOption * kLongestOption * cover.options.size();
  std::vector<std::set<u32>> near(halved.size());
  for (u32 place = 0; place < order.size(); ++place) {
    const u32 item = order[place];
    near[item].insert(cover.neighbours[item].begin(), cover.neighbours[item].end());
    near[order.size() + place].insert(item);
  }
  for (u32 option = 0; option < cover.options.size(); ++option) {
    if (halved.options[option].back() < 2 * order.size()) continue;
    if (are_long && cover.options[option].size() > kLongestOption) continue;
    for (const u32 item : cover.options[option])
      for (const u32 other : cover.options[option])
        if (other != item && is_early[item] && is_early[other]) near[item].insert(other);
  }
  Adjacency neighbours;
  for (const std::set<u32>& own : near) neighbours.add_vertex(std::vector(own.begin(), own.end()));
  return neighbours;
}

}  // namespace

std::vector<Fold::Middle> Fold::middles_of(const Cover& cover, const Symmetry& turn) {
  std::vector<Middle> middles(1);
  for (u32 option = 0; option < cover.options.size() && middles.size() <= kMostMiddles; ++option) {
    if (turn.options[option] != option || is_too_much(cover, option)) continue;
    const std::span<const u32> items = cover.options[option];
    for (std::size_t i = 0, before = middles.size(); i < before; ++i) {
      Middle more = middles[i];
      if (std::ranges::find_first_of(more.items, items) != more.items.end()) continue;
      more.items.insert(more.items.end(), items.begin(), items.end());
      if (const mpz_class* const weight = cover.weight(option)) more.weight *= *weight;
      if (cover.tallied) more.tally += std::ranges::count(cover.charges[option], *cover.tallied);
      middles.push_back(std::move(more));
    }
  }
  return middles;
}

// The rule has the later options too, behind the first half. They are never swept, but they keep
// their items on the frontier, and the pruning sees what they could still meet. To set the halves
// apart, each option gets one more item, 0..1, which stands for its first item and its half.
std::optional<Fold> Fold::of(const Cover& cover, const Order& order, const Symmetry& turn,
                             Pruning pruning) {
  const u32 size = cover.size();
  if (!is_plain_exact_cover(cover, pruning) || order.size() != size) return {};
  std::vector<u32> places(size);
  for (u32 place = 0; place < size; ++place) {
    places[order[place]] = place;
    if (turn.items[order[place]] != order[size - 1 - place]) return {};
  }
  Fold fold;
  fold.middles_ = middles_of(cover, turn);
  if (fold.middles_.size() > kMostMiddles) return {};
  fold.images_ = turn.items;
  fold.is_early_.resize(size);

  Cover halved{.items = cover.items,
               .supplies = cover.supplies,
               .tallied = cover.tallied,
               .weights = cover.weights,
               .weight_of = cover.weight_of};
  halved.items.resize(std::size_t{3} * size, {.least = 0, .most = 1});
  std::set<u32> leads;
  std::vector<u32> items;
  for (u32 option = 0; option < cover.options.size(); ++option) {
    const bool is_early = is_of_first_half(option, cover, places, turn);
    items.assign(cover.options[option].begin(), cover.options[option].end());
    u32 first = size;
    for (const u32 item : items) {
      first = std::min(first, places[item]);
      if (is_early) fold.is_early_[item] = true;
    }
    items.push_back((is_early ? size : 2 * size) + first);
    leads.insert(items.back());
    halved.add_option(items, cover.charges[option]);
  }
  if (cover.neighbours.size() != 0)
    halved.neighbours = neighbours_in(halved, cover, order, fold.is_early_);
  fold.half_ = std::distance(leads.begin(), leads.lower_bound(2 * size));
  const Order halves(leads.begin(), leads.end());
  halved.orders = {halves};
  fold.rule_ = std::make_unique<Rule>(std::move(halved), halves, Pruning{.has_terms = true});
  return fold;
}

double Fold::work(double most, Context& context) const {
  constexpr double kStepsLikeAJoin = 6;
  sweep::Sweep sweep(rule_->for_sweep(), 2, context);
  double states = 0;
  for (; sweep.position() < half_ && states <= most; sweep.step()) states += sweep.states();
  return states + kStepsLikeAJoin * sweep.states();
}

Tally Fold::totals(const sweep::Sweep& sweep, Context& context) const {
  std::map<u32, int> place_of_slot;
  for (const sweep::Schedule::Slot& slot : sweep.slots()) place_of_slot[slot.item] = slot.place;
  // An item of the first half that has left the frontier is met in every state.
  const auto place_of = [&](u32 item) {
    const auto found = place_of_slot.find(rule_->slot(item));
    return is_early_[item] && found != place_of_slot.end() ? found->second : -1;
  };

  Tally totals;
  if (!rule_->cover().tallied) totals[0] = 0;
  for (const Middle& middle : middles_) {
    sweep::Fit fit{.images = std::vector<int>(sweep.schedule().widths()[half_], -1)};
    bool can_be_met = true;
    for (u32 item = 0; item < images_.size(); ++item) {
      const bool is_in_middle = std::ranges::count(middle.items, item) != 0;
      const bool is_late = is_early_[images_[item]];
      can_be_met = can_be_met && (is_in_middle || is_late || is_early_[item]);
      const int place = place_of(item);
      if (place < 0) continue;
      if (is_in_middle || !is_late) fit.needs.mask.add_at(place, 1);
      if (!is_in_middle && !is_late) fit.needs.match.add_at(place, 1);
      fit.images[place] = place_of(images_[item]);
    }
    if (!can_be_met) continue;
    const std::vector<mpz_class> terms = sweep::join(sweep.layer(), fit, context);
    for (Index term = 0; term < std::ssize(terms); ++term)
      if (terms[term] != 0) totals[middle.tally + term] += middle.weight * terms[term];
  }
  return totals;
}

}  // namespace gridtally::cover
