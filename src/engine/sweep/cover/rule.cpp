#include "engine/sweep/cover/rule.hpp"

#include "arith/words.hpp"
#include "base/tuning.hpp"

#include <bit>

namespace gridtally::cover {

Tally kept_of(Tally tally, sweep::Keep keep) {
  if (keep == sweep::Keep::kAll || tally.empty()) return tally;
  return {keep == sweep::Keep::kLeast ? *tally.begin() : *tally.rbegin()};
}

bool has_terms(const Cover& cover, const Pruning& pruning) {
  return pruning.has_terms && pruning.keep == sweep::Keep::kAll && cover.tallied &&
         cover.supplies[*cover.tallied].range.is_free();
}

Rule::Rule(Cover cover, const Order& order, Pruning pruning)
    : cover_(std::move(cover)),
      steps_(cover_, order),
      marks_(cover_, steps_),
      pruning_(pruning),
      rule_{.item_bits = marks_.bits_by_slot(),
            .steps = steps_.size(),
            .moves = [this](Index step, bool prune) { return moves(step, prune); },
            .keep = pruning.keep,
            .has_terms = has_terms(cover_, pruning)} {
  find_visits();
  for (u32 supply = 0; supply < cover_.supplies.size(); ++supply) {
    const auto& [range, ceiling] = cover_.supplies[supply];
    const bool is_counted = !range.is_free() || (supply == cover_.tallied && !rule_.has_terms);
    counter_of_.push_back(is_counted ? rule_.counters++ : kNone);
    const u64 highest = range.most == kMany ? ceiling : range.most;
    if (is_counted) rule_.item_bits.push_back(std::max<int>(std::bit_width(highest), 1));
  }
}

// Every mark is cleared at its last step. A relay also guesses at its first, and is asked by each
// item that it stands for.
void Rule::find_visits() {
  Adjacency steps_of;
  for (u32 item = 0; item < cover_.size(); ++item) {
    const u32 first = steps_.first[item], last = steps_.last[item];
    has_unreachable_item_ |= last == kNone && cover_.items[item].least > 0;
    if (last != kNone && marks_.slot(item) != kNone) {
      if (marks_.is_relay(item) && first != last) steps_of.targets.push_back(first);
      steps_of.targets.push_back(last);
    }
    steps_of.end_vertex();
  }
  const Adjacency ends = steps_of.reversed(steps_.size());
  std::vector<u32> items;
  for (Index step = 0; step < steps_.size(); ++step) {
    items.assign(ends[step].begin(), ends[step].end());
    if (steps_.opens(step))
      for (const u32 relay : cover_.relays_of(steps_.lead[step]))
        if (std::ranges::count(items, relay) == 0) items.push_back(relay);
    visits_.add_vertex(items);
  }
}

u32 Rule::counter(u32 supply) const {
  return counter_of_[supply] == kNone ? kNone : marks_.bits_by_slot().size() + counter_of_[supply];
}

bool Rule::accepts(const sweep::Outcome& outcome) const {
  for (std::size_t supply = 0; supply < counter_of_.size(); ++supply)
    if (const u32 counter = counter_of_[supply];
        counter != kNone && outcome.counters[counter] < cover_.supplies[supply].range.least)
      return false;
  return !has_unreachable_item_;
}

Tally Rule::totals(const sweep::Sweep& sweep) const {
  Tally totals;
  const sweep::Layer& layer = sweep.layer();
  for (const sweep::Outcome& outcome : sweep.outcomes()) {
    if (!accepts(outcome)) continue;
    if (!rule_.has_terms) {
      totals[cover_.tallied ? outcome.counters[counter_of_[*cover_.tallied]] : 0] += outcome.count;
      continue;
    }
    std::vector<u64> limbs = words_of(outcome.count);
    limbs.resize(layer.limbs);
    for (int term = 0, each = layer.term_limbs(); term < layer.terms; ++term)
      if (const mpz_class own = number_from_words(std::span(limbs).subspan(term * each, each));
          own != 0)
        totals[term] += own;
  }
  return kept_of(std::move(totals), pruning_.keep);
}

sweep::Model model_of(const std::shared_ptr<const Rule>& rule) {
  return {{rule, &rule->for_sweep()},
          [rule](const sweep::Outcome& outcome) { return rule->accepts(outcome); }};
}

// With the option's weight and charges, and none of its items yet.
sweep::Move Rule::bare_move(u32 option) const {
  sweep::Move move{.tag = option};
  if (option == kNone) return move;
  move.weight = cover_.weight(option);
  move.needs.reserve(cover_.options[option].size() + 1);
  move.adds.reserve(cover_.options[option].size());
  for_each_distinct(cover_.charges[option], [&](u32 supply, i32 times) {
    if (rule_.has_terms && supply == cover_.tallied) move.tally = times;
    const u32 counter = this->counter(supply);
    if (counter == kNone) return;
    const Index most = cover_.supplies[supply].range.most;
    move.adds.push_back({counter, times});
    if (most == times)
      move.needs.push_back({counter, 0});
    else if (most != kMany)
      for (i32 spare = 0; spare < times; ++spare)
        move.unless.push_back({{counter, static_cast<i32>(most - spare)}});
  });
  return move;
}

// Whether the mark can stand in two ways before the step, and comes out the same from both.
bool Rule::is_blind_to(u32 item, i32 times, u32 step) const {
  const u32 first = steps_.first[item], last = steps_.last[item];
  if (marks_.slot(item) == kNone || !marks_.is_latch(item) || step == first || step > last)
    return false;
  return times > 0 || (step == last && cover_.items[item].is_free());
}

// A mark that only counts up to a bound need not be known, as long as it is not near the bound.
void Rule::add_within_range(sweep::Move& move, u32 item, i32 times) const {
  const u32 slot = marks_.slot(item);
  move.adds.push_back({slot, times});
  for (i32 spare = 0; spare < times; ++spare)
    move.unless.push_back({{slot, static_cast<i32>(cover_.items[item].most - spare)}});
}

// Replaces each draft by one for each of the item's changes.
void Rule::branch(std::vector<Draft>& drafts, u32 item, std::span<const Change> changes,
                  bool is_wanted_relay) const {
  constexpr std::size_t kMostDrafts = 1 << 16;  // each is tried on every state
  const std::size_t before = drafts.size();
  if (before * changes.size() > kMostDrafts)
    throw OverLimit("an option meets more items than the sweep can follow; try method search");
  drafts.resize(before * changes.size());
  for (std::size_t copy = before; copy < drafts.size(); ++copy)
    drafts[copy] = drafts[copy - before];
  const u32 slot = marks_.slot(item);
  auto draft = drafts.begin();
  for (const Change& change : changes)
    for (const auto end = draft + before; draft != end; ++draft) {
      draft->move.needs.push_back({slot, change.from});
      if (change.to != change.from) draft->move.adds.push_back({slot, change.to - change.from});
      draft->meets_relay |= is_wanted_relay && change.will_be_met;
    }
}

// Whether an earlier step may have given the item the colour that this option does.
bool Rule::may_share_colour(u32 option, u32 item, u32 step) const {
  return cover_.colour(option, item) != kNoColour && steps_.first[item] != step;
}

// Each such item doubles the option's moves, or else adds a pattern for each of its other marks.
bool Rule::forgets_colours(u32 option, u32 step) const {
  Index shared = 0, patterns = 0;
  for (const u32 item : cover_.options[option])
    if (may_share_colour(option, item, step)) {
      ++shared;
      patterns += marks_.highest_colour_mark(item) - 1;
    }
  const Index doublings = std::bit_width<u64>(patterns);
  return shared > tuning().sweep.most_split_marks && doublings <= shared;
}

// One move for both an item that is bare and one that has this colour.
void Rule::repaint(sweep::Move& move, u32 item, u32 colour, u32 step) const {
  const u32 slot = marks_.slot(item);
  move.forgets.push_back(slot);
  if (step != steps_.last[item]) move.adds.push_back({slot, mark_of_colour(colour)});
  for (i32 mark = 1; mark <= marks_.highest_colour_mark(item); ++mark)
    if (mark != mark_of_colour(colour)) move.unless.push_back({{slot, mark}});
}

// All that a step does to coloured items, if it takes this option or kNone.
void Rule::add_colours(std::vector<Draft>& drafts, u32 option, u32 step) const {
  const std::span<const u32> items =
      option == kNone ? std::span<const u32>() : cover_.options[option];
  const bool forgets = option != kNone && forgets_colours(option, step);
  std::vector<Change> changes;
  for (const u32 item : items) {
    if (!cover_.items[item].is_coloured()) continue;
    if (forgets && may_share_colour(option, item, step)) {
      for (Draft& draft : drafts) repaint(draft.move, item, cover_.colour(option, item), step);
    } else {
      marks_.list_colour_changes(item, cover_.colour(option, item), step, changes);
      branch(drafts, item, changes, false);
    }
  }
  for (const u32 item : visits_[step])
    if (cover_.items[item].is_coloured() && steps_.first[item] != step &&
        !std::ranges::binary_search(items, item))
      for (Draft& draft : drafts) draft.move.forgets.push_back(marks_.slot(item));
}

// A step takes no option, or one of its own. Each of those is a move for every way in which the
// marks that it concerns can stand; where all ranges are 1..1, there is only one such way.
std::vector<sweep::Move> Rule::moves(u32 step, bool prune) const {
  prune = prune && pruning_.is_on && cover_.neighbours.size() != 0;
  if (prune && !dead_ends_) dead_ends_.emplace(cover_, steps_, marks_, pruning_.read_every);
  const std::span<const u32> relays =
      steps_.opens(step) ? cover_.relays_of(steps_.lead[step]) : std::span<const u32>();
  std::vector<sweep::Move> moves;
  moves.reserve(1 + steps_.options[step].size());
  std::vector<Draft> drafts;
  std::vector<Change> changes;
  sweep::Pattern none_is_met;  // of the relays that this step only looks at
  u32 alone_on = kNone;        // of the option in hand
  bool forgets = false;
  const auto meet = [&](u32 item, i32 times) {
    if (marks_.slot(item) == kNone || step > steps_.last[item]) return;
    if (cover_.items[item].is_coloured()) return;
    if (forgets && item != alone_on && is_blind_to(item, times, step)) {
      for (Draft& draft : drafts) {
        draft.move.forgets.push_back(marks_.slot(item));
        if (step != steps_.last[item]) draft.move.adds.push_back({marks_.slot(item), 1});
      }
      return;
    }
    const bool is_midway = steps_.first[item] != step && steps_.last[item] != step;
    if (times == 0 && is_midway) return none_is_met.push_back({marks_.slot(item), 0});
    if (marks_.is_bounded_count(item) && steps_.last[item] != step) {
      for (Draft& draft : drafts) add_within_range(draft.move, item, times);
      return;
    }
    marks_.list_changes(item, times, step, changes);
    if (item == alone_on)
      std::erase_if(changes, [](const Change& change) { return change.from != 0; });
    branch(drafts, item, changes, std::ranges::count(relays, item) != 0);
  };
  const auto take = [&](u32 option, std::span<const u32> items) {
    drafts.clear();
    none_is_met.clear();
    drafts.push_back({bare_move(option)});
    if (prune && (option != kNone || cover_.items[lead(step)].least == 0))
      dead_ends_->bar(step, option, drafts[0].move);
    alone_on = option == kNone ? kNone : cover_.item_alone_on(option);
    Index blind = 0;
    for (const u32 item : items) blind += item != alone_on && is_blind_to(item, 1, step) ? 1 : 0;
    for (const u32 item : visits_[step])
      blind += is_blind_to(item, 0, step) && !std::ranges::binary_search(items, item) ? 1 : 0;
    forgets = blind > tuning().sweep.most_split_marks;
    for_each_distinct(items, meet);
    for (const u32 item : visits_[step])
      if (!std::ranges::binary_search(items, item)) meet(item, 0);
    if (!cover_.colours.empty()) add_colours(drafts, option, step);
    for (Draft& draft : drafts) {
      const bool needs_others = !relays.empty() && !draft.meets_relay;
      if (needs_others && none_is_met.empty()) continue;
      if (needs_others) draft.move.unless.push_back(none_is_met);
      moves.push_back(std::move(draft.move));
    }
  };
  take(kNone, {});
  for (const u32 option : steps_.options[step])
    if (!is_too_much(cover_, option)) take(option, cover_.options[option]);
  if (moves.empty()) moves.push_back(barred_move(step));
  return moves;
}

// The sweep keeps an item until the last move that names it, so a step that no state survives must
// still name its items.
sweep::Move Rule::barred_move(u32 step) const {
  sweep::Move move{.unless = {sweep::Pattern()}, .tag = kNone};
  for (const u32 item : visits_[step]) move.needs.push_back({marks_.slot(item), 0});
  return move;
}

}  // namespace gridtally::cover
