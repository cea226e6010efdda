// Backtracking, for covers whose supplies would give the sweep too many states.
//
// Each level keeps the options that still fit, and branches on the item that has fewest. So an item
// or a required supply with none ends a branch at once, and so does a colouring that cannot be made
// up. The time is at least the number of solutions, and nothing predicts it. The memory is the
// options times the depth.
#pragma once

#include "arith/random.hpp"
#include "engine/search/find/colour_bound.hpp"
#include "engine/search/find/search_tables.hpp"
#include "run/context.hpp"

namespace gridtally::cover {

// A copy goes its own way, and shares what never changes.
class Search {
 public:
  // The order in which the branches are tried. Every order meets every solution once.
  enum class Taste {
    kUrgent,  // the most urgent first, and then as the cover lists them
    kSnug,    // the urgent, and those that spoil few others, with a little chance
    kAny,     // at random
  };

  Search(const Cover& cover, const Order& order, Context& context);

  Index items() const { return form().items(); }
  // The options of the next solution, in no order. Null at the end, or once `nodes` more have been
  // visited, or `work` more has been done. It lasts until the next call.
  const std::vector<u32>* next(i64 nodes = INT64_MAX, i64 work = INT64_MAX);
  i64 nodes() const { return nodes_; }
  // The options looked at: a clock that is the same on every machine. Nodes differ far more.
  i64 work() const { return work_; }
  bool exhausted() const { return started_ && levels_.empty(); }
  // Begins again from the root. The clocks run on.
  void restart(Taste taste, Random random);

 private:
  // In `pool_`, a level has the options that fit, and after them those that it has yet to try.
  struct Level {
    std::size_t fitting = 0, branches = 0, end = 0;
    u32 first_bare = 0;
    u32 admitted = 0;  // options that start at this item or later are not listed yet
    // Places in SearchTables::required. Those before the first have their least, and those before
    // the second have no options but the listed ones.
    u32 first_short = 0, all_listed = 0;
  };

  const ExactForm& form() const { return tables_->form; }
  Index lack_of(u32 supply) const { return form().supplies[supply].least - drawn_[supply]; }
  bool fits(u32 option) const;
  void take(u32 option, int sign);
  Level level_below(const Level& above) const;
  void keep_fitting(const Level& above);
  void count_options(const Level& level);
  bool supplies_suffice(const Level& level) const;
  bool colours_allow(const Level& level);
  void list_branches(const Level& level);
  i64 appeal_of(u32 option, const Level& level);
  void sort_branches(const Level& level);
  void descend();
  const std::vector<u32>* solution();

  std::shared_ptr<const SearchTables> tables_;
  Context& context_;
  Taste taste_ = Taste::kUrgent;
  Random random_{0};
  std::vector<u8> is_met_;  // by item
  Index bare_items_;
  std::vector<Index> drawn_;    // by supply
  std::vector<Range> to_come_;  // by supply
  std::vector<ColourBound> colour_bounds_;
  // By item and by supply: the listed options. They hold only for those that a level looks at.
  std::vector<u32> options_left_, offered_;
  std::vector<u32> pool_, taken_, solution_;
  std::vector<std::pair<i64, u32>> ranked_;
  std::vector<Level> levels_;
  bool started_ = false;
  i64 nodes_ = 0;
  i64 work_ = 0;
};

}  // namespace gridtally::cover
