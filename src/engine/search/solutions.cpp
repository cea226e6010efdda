// A list in order, from threads that work out of order.
//
// A buffer holds the next few tasks, each with the solutions that it has found so far. The reader
// takes those of the first. When it has none, each task of the buffer walks on for a stretch, but
// for those that hold many already. The buffer starts small, so that the first solution comes soon.
#include "base/tuning.hpp"
#include "engine/search/walk.hpp"

#include <deque>

namespace gridtally::cover::backtrack {
namespace {

class ReorderBuffer {
 public:
  ReorderBuffer(Tasks tasks, Context& context)
      : tasks_(std::move(tasks)), context_(context), walks_(context.threads()) {}

  std::optional<Solution> next() {
    while (!slots_.empty() || begun_ < tasks_.tops.size()) {
      if (slots_.empty()) walk_on();
      Slot& first = slots_.front();
      if (given_ < first.found.size()) return solution_of(first.found[given_++]);
      first.found = {};
      given_ = 0;
      if (first.has_ended)
        slots_.pop_front();
      else
        walk_on();
    }
    return {};
  }

 private:
  struct Slot {
    std::size_t task;
    Path cursor = {};
    Adjacency found = {};
    bool has_ended = false;
  };

  Solution solution_of(std::span<const u32> path) const {
    Solution solution;
    solution.reserve(path.size());
    for (const u32 option : path)
      if (tasks_.matrix.origin[option] != kNone) solution.push_back(tasks_.matrix.origin[option]);
    std::ranges::sort(solution);
    return solution;
  }

  void walk_on() {
    constexpr std::size_t kSlotsPerThread = 32, kManyOptions = 1 << 14;
    const i64 stretch = tuning().enumerate.stretch_nodes;
    while (slots_.size() < width_ && begun_ < tasks_.tops.size()) slots_.push_back({begun_++});
    width_ = std::min(2 * width_, kSlotsPerThread * walks_.size());

    std::vector<Slot*> due;
    for (Slot& slot : slots_)
      if (!slot.has_ended && slot.found.targets.size() < kManyOptions) due.push_back(&slot);
    std::atomic<std::size_t> taken = 0;
    context_.for_each(std::min(std::ssize(due), std::ssize(walks_)), [&](Index lane) {
      std::unique_ptr<Walk>& walk = walks_[lane];
      if (!walk) walk = tasks_.branching.new_walk(nullptr);
      for (std::size_t place = taken++; place < due.size(); place = taken++) {
        context_.check();
        Slot& slot = *due[place];
        walk->start(tasks_.tops[slot.task], slot.cursor);
        slot.has_ended = walk->advance(stretch, &slot.found).has_ended;
        if (!slot.has_ended) slot.cursor = walk->cursor();
      }
    });
  }

  Tasks tasks_;
  Context& context_;
  std::vector<std::unique_ptr<Walk>> walks_;  // one for each thread
  std::deque<Slot> slots_;
  std::size_t width_ = 1;
  std::size_t begun_ = 0;  // tasks
  Index given_ = 0;        // of the first slot's solutions
};

}  // namespace

Stream<Solution> solutions_of_tasks(Tasks tasks, Context& context) {
  const auto buffer = std::make_shared<ReorderBuffer>(std::move(tasks), context);
  return [buffer] { return buffer->next(); };
}

}  // namespace gridtally::cover::backtrack
