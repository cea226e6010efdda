#include "engine/sweep/schedule.hpp"

#include "base/pace.hpp"

#include <numeric>

namespace gridtally::sweep {

Schedule::Schedule(const Rule& rule, Context& context)
    : rule_(rule),
      first_(rule.item_bits.size(), INT64_MAX),
      last_(first_.size(), -1),
      widths_(rule.steps + 2),
      place_(first_.size(), -1) {
  Pace pace(context);
  for (Index step = 0; step < rule.steps; ++step) {
    pace.spend(1);
    const auto name = [&](u32 item) {
      first_[item] = std::min(first_[item], step);
      last_[item] = step;
    };
    for (const Move& move : rule.moves(step, false)) {
      pace.spend(1 + std::ssize(move.needs) + std::ssize(move.adds) + std::ssize(move.forgets));
      std::ranges::for_each(move.needs, name, &Term::item);
      std::ranges::for_each(move.adds, name, &Term::item);
      std::ranges::for_each(move.forgets, name);
    }
  }
  std::fill(first_.end() - rule.counters, first_.end(), 0);
  std::fill(last_.end() - rule.counters, last_.end(), rule.steps);
  // The widths are first noted as changes, and then summed.
  for (u32 item = 0; item < first_.size(); ++item) {
    if (last_[item] < 0) continue;
    arrivals_.push_back(item);
    widths_[first_[item]] += rule.item_bits[item];
    widths_[last_[item] + 1] -= rule.item_bits[item];
  }
  std::ranges::stable_sort(arrivals_, {}, [&](u32 item) { return first_[item]; });
  std::partial_sum(widths_.begin(), widths_.end(), widths_.begin());
  widths_.pop_back();
  if (widest() > kMostBits)
    fail<OverLimit>(
        "the sweep's frontier has {} bits, and the limit is {}; a narrower board would help",
        widest(), kMostBits);
  admit();
}

std::vector<Slide<WideKey>> Schedule::admit() {
  while (!slots_.empty() && last_[slots_.back().item] < position_) {
    place_[slots_.back().item] = -1;
    slots_.pop_back();
  }
  // A new item goes above all that stay longer. It has no place yet.
  for (; arrived_ < arrivals_.size() && first_[arrivals_[arrived_]] <= position_; ++arrived_) {
    const u32 item = arrivals_[arrived_];
    const auto later = [&](const Slot& slot) {
      return std::pair(last_[slot.item], slot.item) > std::pair(last_[item], item);
    };
    slots_.insert(std::ranges::partition_point(slots_, later), {item, -1});
  }
  // Old items that move by the same distance share a slide.
  std::vector<Slide<WideKey>> slides;
  int place = 0;
  for (Slot& slot : slots_) {
    const int bits = rule_.item_bits[slot.item];
    if (slot.place >= 0) {
      if (slides.empty() || slides.back().shift != place - slot.place)
        slides.push_back({{}, place - slot.place});
      slides.back().mask.add_at(slot.place, (i64{1} << bits) - 1);
    }
    slot.place = place;
    place_[slot.item] = place;
    place += bits;
  }
  return slides;
}

bool Schedule::compile(const Pattern& pattern, Test<WideKey>& test) const {
  for (const Term& term : pattern) {
    const int place = place_[term.item];
    // An item off the frontier is 0.
    if (place < 0 && term.value != 0) return false;
    if (place < 0) continue;
    test.mask.add_at(place, (i64{1} << rule_.item_bits[term.item]) - 1);
    test.match.add_at(place, term.value);
  }
  return true;
}

Step Schedule::next(bool prune) {
  Step step;
  for (const Move& move : rule_.moves(position_, prune)) {
    KeyMove<WideKey> compiled{.weight = move.weight, .tag = move.tag, .tally = move.tally};
    compile(move.needs, compiled.needs);
    for (const Term& term : move.adds) compiled.delta.add_at(place_[term.item], term.value);
    for (const u32 item : move.forgets)
      compiled.forgotten.add_at(place_[item], (i64{1} << rule_.item_bits[item]) - 1);
    for (const Pattern& pattern : move.unless)
      if (Test<WideKey> test; compile(pattern, test)) compiled.unless.push_back(test);
    step.moves.push_back(std::move(compiled));
  }
  ++position_;
  step.slides = admit();
  return step;
}

void Schedule::skip() {
  ++position_;
  admit();
}

}  // namespace gridtally::sweep
