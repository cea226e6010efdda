// One thread's way through the tree of a search, which can stop anywhere and go on later.
//
// A node of the tree is named by its path: the options that were taken to get there. What its
// branches are is up to a manner of searching, and depends on nothing but that path.
#pragma once

#include "engine/search/enumerate/form.hpp"
#include "engine/search/enumerate/memo.hpp"

#include <functional>
#include <memory>

namespace gridtally::cover::enumerate {

using Path = std::vector<u32>;

enum class Node { kDead, kSolved, kOpen };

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

struct Manner {
  // A walk with a memo can only count. The form must outlive it.
  std::function<std::unique_ptr<Walk>(Memo*)> new_walk;
  Index key_words = 0;  // 0 if it takes no memo
  double bytes = 0;     // that the walks share
  Index tries = 1;      // how many branches of a node are cheap to look at, in a probe
};

// Branches on the column that has fewest options left. It takes any form.
Manner by_fewest_options(const Form& form);

// Branches on the first column that is not met. Nothing if the form is too large for its tables.
std::optional<Manner> by_first_column(const Form& form, double most_bytes);

}  // namespace gridtally::cover::enumerate
