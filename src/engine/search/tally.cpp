// Threads take the tasks in order, and add what they find to one tally after every short stretch.
// So whenever they all pause, the state is small: that tally, the first task not begun, and a
// cursor in each task that is. Any number of threads can go on from there.
//
// Of k ranks, rank r has tasks r, r + k, r + 2k and so on. They meet only to save, and at the end.
#include "arith/words.hpp"
#include "base/tuning.hpp"
#include "engine/search/walk.hpp"

namespace gridtally::cover::backtrack {
namespace {

// For each count: its key, its length in words, and those.
Cluster::Words tally_as_words(const Tally& tally) {
  Cluster::Words all;
  for (const auto& [key, count] : tally) {
    const std::vector<u64> words = words_of(count);
    all.insert(all.end(), {static_cast<u64>(key), words.size()});
    all.insert(all.end(), words.begin(), words.end());
  }
  return all;
}

void add_from_words(std::span<const u64> words, Tally& tally) {
  while (!words.empty()) {
    Reader::require(words.size() >= 2 && words[1] <= words.size() - 2);
    tally[static_cast<i64>(words[0])] += number_from_words(words.subspan(2, words[1]));
    words = words.subspan(2 + words[1]);
  }
}

class Tallying {
 public:
  Tallying(const Tasks& tasks, Memo* memo, i64 most_nodes, Context& context)
      : tasks_(tasks),
        memo_(memo),
        context_(context),
        is_limited_(most_nodes != INT64_MAX),
        cluster_(is_limited_ ? nullptr : context.cluster()),
        ranks_(cluster_ == nullptr ? 1 : cluster_->size()),
        next_(cluster_ == nullptr ? 0 : cluster_->rank()),
        nodes_left_(most_nodes),
        lanes_(std::clamp<std::size_t>(tasks.tops.size(), 1, context.threads())) {}

  Tally run() {
    std::optional<Resumable> progress;
    if (!is_limited_) progress.emplace(context_, true);
    const bool saves = progress && progress->active();
    if (saves) progress->restore([&](Reader& saved) { restore(saved); });
    context_.expect(1.0 * tasks_.tops.size() / ranks_);
    context_.advance(1.0 * next_ / ranks_ - begun_.size());

    const std::chrono::microseconds round(tuning().enumerate.round_microseconds);
    while (true) {
      const auto pause = saves ? Context::Clock::now() + round : Context::Clock::time_point::max();
      context_.for_each(std::ssize(lanes_), [&](Index lane) { work(lanes_[lane], pause); });
      const u64 has_more = next_ < tasks_.tops.size() || !in_hand().empty() ? 1 : 0;
      if ((cluster_ == nullptr ? has_more : cluster_->most(has_more)) == 0) break;
      if (saves) progress->reached([&](Writer& out) { save(out); });
    }
    if (cluster_ == nullptr) return std::move(tally_);
    Tally all;
    for (const Cluster::Words& words : cluster_->gather(tally_as_words(tally_)))
      add_from_words(words, all);
    return all;
  }

 private:
  struct Begun {
    u64 task;
    Path cursor;
  };
  struct Lane {
    std::unique_ptr<Walk> walk;
    std::optional<u64> task;
  };

  void work(Lane& lane, Context::Clock::time_point pause) {
    const i64 stretch = tuning().enumerate.stretch_nodes;
    try {
      while (!has_failed_ && (lane.task || take_task(lane))) {
        const bool has_ended = walk_on(*lane.walk, *lane.task, stretch);
        if (has_ended) lane.task.reset();
        context_.advance(has_ended ? 1 : 0);
        if (Context::Clock::now() >= pause) return;
      }
    } catch (...) {
      has_failed_ = true;
      throw;
    }
  }

  bool take_task(Lane& lane) {
    std::unique_lock lock(mutex_);
    Begun next{next_, {}};
    if (!begun_.empty()) {
      next = std::move(begun_.back());
      begun_.pop_back();
    } else if (next_ < tasks_.tops.size()) {
      next_ += ranks_;
    } else {
      return false;
    }
    lock.unlock();
    if (!lane.walk) lane.walk = tasks_.branching.new_walk(memo_);
    lane.walk->start(tasks_.tops[next.task], next.cursor);
    lane.task = next.task;
    return true;
  }

  // True if the task has ended.
  bool walk_on(Walk& walk, u64 task, i64 nodes) {
    const bool only_counts = tasks_.cover.weight_of.empty() && !tasks_.cover.tallied;
    Adjacency paths;
    const Walk::Stretch stretch = walk.advance(nodes, only_counts ? nullptr : &paths);
    if (is_limited_ && (nodes_left_ -= stretch.nodes) < 0)
      throw OverLimit("the search is past its limit of nodes");
    if (stretch.solutions == 0) return stretch.has_ended;

    const std::array words{static_cast<u64>(stretch.solutions),
                           static_cast<u64>(stretch.solutions >> 64)};
    const Tally found = only_counts ? Tally{{0, number_from_words(words)}} : weigh(paths);
    const u64 multiple = multiple_of(tasks_.tops[task]);
    const std::lock_guard lock(mutex_);
    for (const auto& [drawn, weight] : found) tally_[drawn] += weight * multiple;
    return stretch.has_ended;
  }

  u64 multiple_of(const Path& top) const {
    const std::vector<Roots::Root>& roots = tasks_.matrix.roots;
    if (roots.empty()) return 1;
    return std::ranges::lower_bound(roots, top[0], {}, &Roots::Root::option)->multiple;
  }

  Tally weigh(const Adjacency& paths) const {
    const Cover& cover = tasks_.cover;
    Tally tally;
    mpz_class weight;
    for (Index path = 0; path < paths.size(); ++path) {
      Index drawn = 0;
      weight = 1;
      for (const u32 taken : paths[path]) {
        const u32 option = tasks_.matrix.origin[taken];
        if (option == kNone) continue;
        drawn += std::ranges::count(cover.charges[option], cover.tallied.value_or(kNone));
        if (const mpz_class* factor = cover.weight(option)) weight *= *factor;
      }
      tally[drawn] += weight;
    }
    return tally;
  }

  std::vector<Begun> in_hand() const {
    std::vector<Begun> all = begun_;
    for (const Lane& lane : lanes_)
      if (lane.task) all.push_back({*lane.task, lane.walk->cursor()});
    return all;
  }

  // A state means something only in the same tree, with the same tasks.
  u64 fingerprint() const {
    Writer all;
    all.word(tasks_.branching.key_words);
    all.list(tasks_.matrix.options.targets);
    for (const Path& top : tasks_.tops) all.list(top);
    return all.checksum();
  }

  // The order of these words is part of the checkpoint format.
  void save(Writer& out) const {
    out.word(fingerprint());
    out.word(next_);
    out.list(tally_as_words(tally_));
    const std::vector<Begun> begun = in_hand();
    out.word(begun.size());
    for (const auto& [task, cursor] : begun) {
      out.word(task);
      out.list(cursor);
    }
  }

  void restore(Reader& saved) {
    Reader::require(saved.word() == fingerprint());
    next_ = saved.word();
    Cluster::Words words;
    saved.list(words);
    add_from_words(words, tally_);
    for (u64 count = saved.word(); count > 0; --count) {
      Begun& begun = begun_.emplace_back();
      begun.task = saved.word();
      saved.list(begun.cursor);
      Reader::require(begun.task < std::min<u64>(next_, tasks_.tops.size()));
    }
  }

  const Tasks& tasks_;
  Memo* memo_;
  Context& context_;
  bool is_limited_;
  Cluster* cluster_;
  u64 ranks_;

  std::mutex mutex_;          // of the next three
  u64 next_;                  // the first of this rank's tasks that is not begun
  std::vector<Begun> begun_;  // by an earlier run, and not yet taken up
  Tally tally_;

  std::atomic<i64> nodes_left_;
  std::atomic<bool> has_failed_ = false;
  std::vector<Lane> lanes_;  // one for each thread
};

}  // namespace

Tally tally_of_tasks(const Tasks& tasks, Memo* memo, i64 most_nodes, Context& context) {
  return Tallying(tasks, memo, most_nodes, context).run();
}

}  // namespace gridtally::cover::backtrack
