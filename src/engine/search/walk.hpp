// One thread's way through the tree of a search, which can stop anywhere and go on later.
//
// A node of the tree is named by its path: the options that were taken to get there. What its
// branches are is up to the rule of branching, and depends on nothing but that path.
#pragma once

#include "base/tuning.hpp"
#include "engine/search/memo.hpp"
#include "engine/search/position.hpp"
#include "run/snapshot/archive.hpp"
#include "run/unit.hpp"

#include <functional>
#include <memory>

namespace gridtally::cover::backtrack {

using Path = std::vector<u32>;

class Walk {
 public:
  virtual ~Walk() = default;

  // Goes to the end of a path, all of whose shorter ones are open.
  virtual Node go_to(std::span<const u32> path) = 0;
  // Of the open node that it has just gone to.
  virtual Path branches() = 0;
  // What the last step down took, by a model.
  virtual double step_seconds() const = 0;

  // Sets out to visit everything below `top`. With a cursor, only what an earlier walk had left.
  virtual void start(const Path& top, const Path& cursor) = 0;

  struct Stretch {
    i64 nodes = 0;
    u128 solutions = 0;
    bool has_ended = false;
  };
  // Goes on for about so many nodes. Appends the solutions' paths, if there is a list for them, and
  // then stops sooner if that grows long.
  virtual Stretch advance(i64 nodes, Adjacency* solutions) = 0;
  // Where it stands below `top`, after a stretch that has not ended.
  virtual Path cursor() const = 0;
};

struct Branching {
  // A walk with a memo can only count. The matrix must outlive it.
  std::function<std::unique_ptr<Walk>(Memo*)> new_walk;
  Index key_words = 0;  // 0 if it takes no memo
  double bytes = 0;     // that the walks share
  Index tries = 1;      // how many branches of a node are cheap to look at, in a probe
};

// Branches on the column that has fewest options left. It takes any matrix, and with `needy_first`
// any that has no roots.
Branching by_fewest_options(const Matrix& matrix, bool needy_first = false);

// Branches on the first column that is not met. Nothing if the matrix is too large for its tables.
std::optional<Branching> by_first_column(const Matrix& matrix, double most_bytes);

// Branches on the column that has fewest options left too, and is several times as quick. Nothing
// if a column may be met twice, or there are more than 240.
std::optional<Branching> by_short_lists(const Matrix& matrix);

// The parts of a tree that the threads share, each with a walk of its own.
struct Tasks {
  const Cover& cover;
  const Matrix& matrix;
  const Branching& branching;
  std::vector<Path> tops;  // each task is everything below one of these
};

// Each task counts as often as its root says. The memo may be null.
Tally tally_of_tasks(const Tasks& tasks, Memo* memo, i64 most_nodes, Context& context);

// In the order of the tasks, and within each in that of one walk.
Stream<Solution> solutions_of_tasks(Tasks tasks, Context& context);

// The depth-first walk, for any branching. Its Stack holds the open nodes of a path, and has:
//
//     Node open()             pushes the node of the empty path, if that is open
//     u32 next_branch()       of the top node; kNone after the last
//     void rewind()           so that its branches come again
//     Node take(u32 option)   pushes the node below the top one, if that is open
//     void take_back()
//     double step_seconds()
//
// One that can use a memo also has key(), which settles everything below the top node, and stage(),
// a leading column that tells how far the walk has come.
template <class Stack>
class Walker final : public Walk {
 public:
  Walker(Stack position, const Matrix& matrix, Memo* memo)
      : position_(std::move(position)),
        root_(position_.open()),
        path_(matrix.leading + 1),
        memo_(memo),
        visits_(memo == nullptr ? 0 : matrix.leading + 1),
        credit_(visits_.size()) {}

  Node go_to(std::span<const u32> path) override {
    if (root_ != Node::kOpen) return root_;
    const auto shared = std::ranges::mismatch(path, std::span(path_).first(depth_)).in1;
    for (; depth_ > shared - path.begin(); --depth_) position_.take_back();
    for (const u32 option : path.subspan(depth_)) {
      if (const Node node = position_.take(option); node != Node::kOpen) return node;
      path_[depth_++] = option;
    }
    position_.rewind();
    return Node::kOpen;
  }

  Path branches() override {
    Path all;
    for (u32 option = position_.next_branch(); option != kNone; option = position_.next_branch())
      all.push_back(option);
    return all;
  }

  double step_seconds() const override { return position_.step_seconds(); }

  void start(const Path& top, const Path& cursor) override {
    top_ = top;
    top_node_ = go_to(top);
    for (const u32 option : cursor) {
      Reader::require(top_node_ == Node::kOpen);
      for (u32 branch = position_.next_branch(); branch != option; branch = position_.next_branch())
        Reader::require(branch != kNone);
      Reader::require(option != kNone && position_.take(option) == Node::kOpen);
      path_[depth_++] = option;
      // Some of what is below it has gone by unseen.
      if (memo_ != nullptr) visits_[depth_].is_to_be_kept = false;
    }
  }

  Stretch advance(i64 nodes, Adjacency* solutions) override {
    if (top_node_ != Node::kOpen) {
      const bool is_solved = top_node_ == Node::kSolved;
      if (is_solved && solutions != nullptr) solutions->add_vertex(top_);
      return {.nodes = 1, .solutions = is_solved ? 1U : 0U, .has_ended = true};
    }
    if constexpr (Stack::kHasKey)
      if (memo_ != nullptr) return walk<true>(nodes, nullptr);
    return walk<false>(nodes, solutions);
  }

  Path cursor() const override { return {path_.begin() + top_.size(), path_.begin() + depth_}; }

 private:
  // It pauses only at a node that it has just opened, so that the path says all.
  template <bool kRemembers>
  Stretch walk(i64 budget, Adjacency* solutions) {
    constexpr std::size_t kLongList = 1 << 16;
    const Index top = std::ssize(top_);
    const u128 found_before = found_;
    Index depth = depth_;
    i64 nodes = 0;
    bool has_ended = false;
    while (true) {
      const u32 option = position_.next_branch();
      if (option == kNone) {
        has_ended = depth == top;
        if (has_ended) break;
        if constexpr (kRemembers) remember(visits_[depth], nodes_ + nodes);
        position_.take_back();
        --depth;
        continue;
      }
      ++nodes;
      const Node node = position_.take(option);
      if (node == Node::kDead) continue;
      path_[depth] = option;
      if (node == Node::kSolved) {
        ++found_;
        if (solutions == nullptr) continue;
        solutions->add_vertex(std::span(path_).first(depth + 1));
        if (solutions->targets.size() >= kLongList) budget = 0;
        continue;
      }
      if constexpr (kRemembers)
        if (recall(visits_[depth + 1], nodes_ + nodes)) {
          position_.take_back();
          continue;
        }
      ++depth;
      if (nodes >= budget) break;
    }
    depth_ = depth;
    nodes_ += nodes;
    return {.nodes = nodes, .solutions = found_ - found_before, .has_ended = has_ended};
  }

  // How things stood when a node was opened.
  struct Visit {
    u128 found = 0;
    i64 nodes = 0;
    bool is_to_be_kept = false;
  };

  // A look in the memo waits for main memory, so it pays only at some stages. Each has an account
  // of the nodes that looks have saved, less what they cost. While that is in debt, only a fixed
  // sample of the keys is looked up, which shows when looking would pay again.
  bool recall(Visit& visit, i64 nodes) {
    constexpr i64 kMostCredit = 1 << 14;
    constexpr u64 kOneIn = 64;
    const u64 hash = Memo::hash(position_.key());
    i64& credit = credit_[position_.stage()];
    visit.is_to_be_kept = credit >= 0 || hash % kOneIn == 0;
    if (!visit.is_to_be_kept) return false;
    const std::optional<Memo::Entry> known = memo_->find(position_.key(), hash);
    const i64 saved = known ? known->nodes : 0;
    credit = std::clamp(credit + saved - nodes_a_look_, -kMostCredit, kMostCredit);
    if (known) found_ += known->solutions;
    visit.found = found_;
    visit.nodes = nodes;
    return known.has_value();
  }

  void remember(const Visit& visit, i64 nodes) {
    if (!visit.is_to_be_kept || found_ - visit.found > UINT64_MAX) return;
    const Memo::Entry entry{
        .solutions = static_cast<u64>(found_ - visit.found),
        .nodes = static_cast<u32>(std::min<i64>(nodes - visit.nodes, UINT32_MAX))};
    memo_->keep(position_.key(), Memo::hash(position_.key()), entry);
  }

  Stack position_;
  Node root_;
  Path path_;  // as far as depth_
  Index depth_ = 0;
  Path top_;
  Node top_node_ = Node::kDead;
  u128 found_ = 0;
  i64 nodes_ = 0;

  Memo* memo_;
  std::vector<Visit> visits_;  // by depth
  std::vector<i64> credit_;    // by stage
  i64 nodes_a_look_ = tuning().enumerate.nodes_a_look;
};

}  // namespace gridtally::cover::backtrack
