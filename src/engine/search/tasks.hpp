// The tasks of a search, on all threads.
#pragma once

#include "engine/search/walk.hpp"
#include "run/unit.hpp"

namespace gridtally::cover::backtrack {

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

}  // namespace gridtally::cover::backtrack
