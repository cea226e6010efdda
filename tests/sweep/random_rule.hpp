// A random rule that keeps the contract of engine/sweep/rule.hpp, and means nothing.
#pragma once

#include "arith/random.hpp"
#include "engine/sweep/rule.hpp"

#include <deque>

namespace gridtally::test {

// Its items are of three sorts. A few vary among two or three values, and make the states many.
// Ballast holds one value from its first step to its last, and makes the keys wide. Counters only
// go up, and `unless` stops them at their largest value.
class RandomRule {
 public:
  explicit RandomRule(u64 seed) : random_(seed), steps_(random_.between(0, 9)) {
    weight_bits_ = pick({0, 0, 2, 40, 130});
    const Index varying = steps_.empty() ? 0 : random_.between(0, 6);
    const Index ballast = steps_.empty() ? 0 : pick({0, 0, 0, 2, 4, 9, 25});
    for (Index i = 0; i < varying + ballast; ++i) items_.push_back(new_item(i < varying));
    random_.shuffle(items_);
    for (const Item& item : items_) rule_.item_bits.push_back(item.bits);
    rule_.counters = random_.between(0, 2);
    for (Index c = 0; c < rule_.counters; ++c) rule_.item_bits.push_back(random_.between(1, 2));
    rule_.steps = std::ssize(steps_);
    for (Index step = 0; step < rule_.steps; ++step) add_moves(step);
    // Pruning may give other moves, but nothing can be proved dead here, so it only turns them
    // round.
    rule_.moves = [this](Index step, bool prune) {
      std::vector<sweep::Move> moves = steps_[step];
      if (prune) std::ranges::reverse(moves);
      return moves;
    };
  }
  RandomRule(const RandomRule&) = delete;
  RandomRule& operator=(const RandomRule&) = delete;

  const sweep::Rule& rule() const { return rule_; }
  // Each move has a tag of its own, below this.
  u32 tags() const { return tags_; }

 private:
  struct Item {
    int bits = 1;
    Index first = 0;
    Index last = 0;
    std::vector<i32> values;  // for ballast, just one

    bool varies() const { return values.size() > 1; }
  };

  int pick(std::initializer_list<int> choices) {
    return choices.begin()[random_.below(choices.size())];
  }
  i32 any_value(const Item& item) { return item.values[random_.below(item.values.size())]; }

  Item new_item(bool varies) {
    Item item;
    item.bits = varies ? pick({1, 1, 2, 3, 13}) : pick({1, 17, 30, 31});
    const Index last_step = std::ssize(steps_) - 1;
    item.first = random_.between(0, last_step / 2);
    item.last = random_.between(random_.below(4) == 0 ? item.first : last_step / 2, last_step);
    const i32 largest = (i64{1} << item.bits) - 1;
    item.values = {random_.below(2) == 0 ? largest : static_cast<i32>(random_.between(1, largest))};
    if (varies) item.values.push_back(0);
    if (varies && item.values[0] > 1) item.values.push_back(item.values[0] / 2);
    return item;
  }

  // Every pattern of the items that the step reads. Those that leave must be among them.
  std::vector<sweep::Pattern> patterns_for(Index step) {
    std::vector<sweep::Pattern> patterns(1);
    for (u32 i = 0; i < items_.size(); ++i) {
      const Item& item = items_[i];
      if (!item.varies() || step <= item.first || step > item.last) continue;
      if (step < item.last && (patterns.size() > 3 || random_.below(2) == 0)) continue;
      std::vector<sweep::Pattern> longer;
      for (const sweep::Pattern& pattern : patterns)
        for (const i32 value : item.values) {
          longer.push_back(pattern);
          longer.back().push_back({i, value});
        }
      patterns = std::move(longer);
    }
    return patterns;
  }

  void add_moves(Index step) {
    for (const sweep::Pattern& needs : patterns_for(step)) {
      // A step without moves would name no item, and so would be no item's last.
      const int moves = steps_[step].empty() ? pick({2, 3, 6}) : pick({0, 1, 1, 2, 3});
      for (int i = 0; i < moves; ++i) steps_[step].push_back(new_move(step, needs));
    }
  }

  sweep::Move new_move(Index step, const sweep::Pattern& needs) {
    sweep::Move move{.needs = needs, .tag = tags_++};
    for (const sweep::Term& term : needs) {
      const Item& item = items_[term.item];
      move.adds.push_back({term.item, (step == item.last ? 0 : any_value(item)) - term.value});
    }
    for (u32 i = 0; i < items_.size(); ++i) {
      const Item& item = items_[i];
      const bool is_unread = std::ranges::count(needs, i, &sweep::Term::item) == 0;
      if (is_unread && step > item.first && step < item.last && random_.below(3) == 0) {
        move.forgets.push_back(i);
        move.adds.push_back({i, any_value(item)});
      }
      if (step == item.first && step < item.last) move.adds.push_back({i, any_value(item)});
      if (step > item.first && step == item.last && !item.varies())
        move.adds.push_back({i, -item.values[0]});
    }
    for (u32 counter = items_.size(); counter < rule_.item_bits.size(); ++counter) {
      if (random_.below(4) != 0) continue;
      move.adds.push_back({counter, 1});
      move.unless.push_back({{counter, (1 << rule_.item_bits[counter]) - 1}});
    }
    while (!items_.empty() && random_.below(4) == 0) move.unless.push_back(any_exception());
    if (weight_bits_ > 0 && random_.below(3) != 0)
      move.weight = &weights_.emplace_back(random_.below(mpz_class(mpz_class(1) << weight_bits_)));
    return move;
  }

  // Its items need not be on the frontier.
  sweep::Pattern any_exception() {
    const u32 first = random_.below(items_.size());
    const u32 second = random_.below(items_.size());
    sweep::Pattern pattern{{first, any_value(items_[first])}};
    if (second != first) pattern.push_back({second, any_value(items_[second])});
    return pattern;
  }

  Random random_;
  std::vector<std::vector<sweep::Move>> steps_;
  int weight_bits_ = 0;
  std::vector<Item> items_;
  std::deque<mpz_class> weights_;
  u32 tags_ = 0;
  sweep::Rule rule_;
};

}  // namespace gridtally::test
