// A cover as a rule for the sweep: the transfer-matrix method, on the states that are reached.
//
// The sweep takes the steps in turn, and counts the ways to each state of the frontier. These are
// dominoes in reading order, just before the step of the item at `*`:
//
//     # # # # #      #  finished, and forgotten
//     # # * 0 1      0  on the frontier, and still bare
//     1 0 . . .      1  on the frontier, and met by an option that is taken already
//     . . . . .      .  not yet begun
//
// If `*` is met, the step just forgets it. If not, it takes one of the options that start there.
// Supplies with a limit, and the tallied one, are counters that stay on the frontier to the end.
//
// Time and memory go with the number of states, which is exponential in the frontier's width.
#pragma once

#include "engine/sweep/cover/dead_ends.hpp"
#include "engine/sweep/sweep.hpp"
#include "run/unit.hpp"

namespace gridtally::cover {

struct Pruning {
  // A check must not share the pruning of what it checks.
  bool is_on = true;
  // It must know which covers will be read off the sweep. If this is not 0, those are the items up
  // to each multiple of so many steps, and otherwise only the whole.
  Index read_every = 0;
  // If only the solutions that draw least, or most, on the tallied supply are wanted. Its range
  // must be free, and it must be the only supply.
  sweep::Keep keep = sweep::Keep::kAll;
  // Whether the tallied supply is carried in the counts, as a polynomial, where no limit needs it
  // in the keys. A state then stands for all its tallies.
  bool has_terms = false;
};

// Whether its rule then has terms.
bool has_terms(const Cover& cover, const Pruning& pruning);

// All of it, or only its first or its last line.
Tally kept_of(Tally tally, sweep::Keep keep);

// A move's tag is its option, or kNone.
class Rule {
 public:
  Rule(Cover cover, const Order& order, Pruning pruning = {});
  Rule(const Rule&) = delete;

  const Cover& cover() const { return cover_; }
  const sweep::Rule& for_sweep() const { return rule_; }
  // The item of the order that a step belongs to.
  u32 lead(Index step) const { return steps_.lead[step]; }
  // The number that an item of the cover has in the sweep, or kNone.
  u32 slot(u32 item) const { return marks_.slot(item); }
  // The same for a supply.
  u32 counter(u32 supply) const;
  bool has_unreachable_item() const { return has_unreachable_item_; }
  bool accepts(const sweep::Outcome& outcome) const;
  // The accepted outcomes, by the tallied supply, or all under 0. A total of 0 is still listed.
  Tally totals(const sweep::Sweep& sweep) const;

 private:
  // A move in the making, and whether it meets the step's relayed item.
  struct Draft {
    sweep::Move move;
    bool meets_relay = false;
  };

  void find_visits();
  std::vector<sweep::Move> moves(u32 step, bool prune) const;
  sweep::Move bare_move(u32 option) const;
  sweep::Move barred_move(u32 step) const;
  bool is_blind_to(u32 item, i32 times, u32 step) const;
  void add_within_range(sweep::Move& move, u32 item, i32 times) const;
  void branch(std::vector<Draft>& drafts, u32 item, std::span<const Change> changes,
              bool is_wanted_relay) const;
  bool may_share_colour(u32 option, u32 item, u32 step) const;
  bool forgets_colours(u32 option, u32 step) const;
  void repaint(sweep::Move& move, u32 item, u32 colour, u32 step) const;
  void add_colours(std::vector<Draft>& drafts, u32 option, u32 step) const;

  Cover cover_;
  Steps steps_;
  Marks marks_;
  Pruning pruning_;
  Adjacency visits_;             // by step: the items whose marks change there, whatever is taken
  std::vector<u32> counter_of_;  // by supply
  bool has_unreachable_item_ = false;
  mutable std::optional<DeadEnds> dead_ends_;  // made when a frontier first grows large
  sweep::Rule rule_;
};

sweep::Model model_of(const std::shared_ptr<const Rule>& rule);

}  // namespace gridtally::cover
