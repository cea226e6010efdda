#include "run/context.hpp"

#include "run/snapshot/checkpoint.hpp"
#include "system/allocators.hpp"
#include "system/machine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace gridtally {
namespace {

constexpr double kLongestRun = 30 * 86400.0;

// Asking the system for its limits costs more than work this small.
constexpr double kAlwaysAffordable = 16 << 20;
constexpr auto kReportInterval = std::chrono::milliseconds(100);

std::string as_clause(std::string_view help) {
  return help.empty() ? "" : fmt::format("; {}", help);
}

}  // namespace

struct Context::Arena {
  tbb::task_arena threads;
  std::once_flag tried = {};
  bool usable = false;
};

Context::Context(Run run)
    : run_(std::move(run)),
      threads_(run_.threads == 0 ? usable_cores() : std::min(run_.threads, usable_cores())),
      vector_bits_(std::min(run_.max_vector_bits, widest_vector_bits())),
      arena_(new Arena{tbb::task_arena(static_cast<int>(threads_))}) {}

Context::~Context() = default;

double Context::memory_budget() const {
  std::call_once(budget_known_, [&] {
    budget_ = run_.max_memory != 0 ? run_.max_memory : kShareOfMemory * usable_memory();
  });
  return budget_;
}

void Context::require(std::string_view method, const Cost& cost, std::string_view help) const {
  if (!has_room(cost.bytes / cost.slack))
    require_memory(cost.bytes, fmt::format("method {}", method), help);
  if (cost.seconds / cost.slack > kLongestRun)
    fail<OverLimit>("method {} would take {}, and the limit is {}{}", method,
                    seconds_in_words(cost.seconds), seconds_in_words(kLongestRun), as_clause(help));
  check();
}

void Context::report(std::string_view method, const Cost& cost) {
  if (!std::exchange(estimated_, true) && run_.on_estimate)
    run_.on_estimate({std::string(method), cost.seconds, cost.bytes});
}

void Context::admit(std::string_view method, const Cost& cost, std::string_view help) {
  report(method, cost);
  require(method, cost, help);
}

bool Context::affords(const Cost& cost) const {
  return (!cost.is_known() || cost.seconds <= kLongestRun) && has_room(cost.bytes);
}

bool Context::has_room(double bytes) const {
  return (run_.max_memory == 0 && bytes <= kAlwaysAffordable) || bytes <= memory_budget();
}

void Context::require_memory(double bytes, std::string_view what, std::string_view help) const {
  if (has_room(bytes)) return;
  fail<OverLimit>("{} needs {} of memory, and the memory limit is {}{}", what,
                  bytes_in_words(bytes), bytes_in_words(memory_budget()), as_clause(help));
}

bool Context::waits_for_save_point() const {
  if (units_.holds == 0) return false;
  std::call_once(stop_seen_, [&] {
    stop_time_ = std::min(Clock::now(), run_.deadline.value_or(Clock::time_point::max()));
  });
  return Clock::now() < stop_time_ + kWaitForSavePoint;
}

void Context::check() const {
  if (!must_stop() || waits_for_save_point()) return;
  // Ranks can save only together, and the others may be anywhere.
  if (checkpoint_ != nullptr && run_.cluster == nullptr) {
    const std::lock_guard lock(saving_at_stop_);
    if (checkpoint_->save_finished_units()) saved_at_stop_ = true;
  }
  if (cancelled()) throw Interrupted();
  throw OverLimit(saved_at_stop_ ? kOutOfTimeAndSaved : kOutOfTime);
}

void Context::open_checkpoint(const std::function<void(Writer&)>& identify) {
  if (run_.checkpoint.empty()) return;
  if (!(run_.checkpoint_every >= 0 && run_.checkpoint_every <= 1e9))
    throw BadInput("the time between checkpoints must be from 0 to 1e9 seconds");
  Writer problem;
  identify(problem);
  checkpoint_ =
      std::make_unique<Checkpoint>(run_.checkpoint, problem.checksum(), run_.checkpoint_every,
                                   run_.cluster, [&](std::string_view text) { note(text); });
}

bool Context::resumes_format_1() const { return checkpoint_ && checkpoint_->format() == 1; }

void Context::expect(double units) {
  const std::lock_guard lock(reporting_);
  expected_ = std::max(units, 1.0);
  done_ = 0;
}

void Context::advance(double units) {
  check();
  if (!run_.on_progress) return;
  const double done = done_.fetch_add(units) + units;
  const std::unique_lock lock(reporting_, std::try_to_lock);
  if (!lock || Clock::now() - last_report_ < kReportInterval) return;
  last_report_ = Clock::now();
  run_.on_progress(std::min(done / expected_, 1.0));
}

void Context::note(std::string_view text) const {
  const std::lock_guard lock(reporting_);
  if (run_.on_note) run_.on_note(text);
}

void Context::warn(std::string_view text) const {
  if (!run_.on_warning) return note(text);
  const std::lock_guard lock(reporting_);
  run_.on_warning(text);
}

// oneTBB aborts if the system refuses it a thread, so they are tried first. It keeps those that it
// has started, so one success holds for the process.
bool Context::has_helpers() const {
  static std::atomic<unsigned> known_to_start = 1;
  std::call_once(arena_->tried, [&] {
    const unsigned known = known_to_start;
    arena_->usable = threads_ <= known || can_start_threads(threads_ - known);
    if (arena_->usable && threads_ > known) known_to_start = threads_;
  });
  return arena_->usable;
}

void Context::for_each(Index count, const std::function<void(Index)>& task) {
  if (threads_ == 1 || count <= 1 || !has_helpers()) {
    for (Index i = 0; i < count; ++i) task(i);
    return;
  }
  arena_->threads.execute([&] {
    // Isolated, so that an exception elsewhere cannot make this loop return with tasks skipped.
    tbb::task_group_context group(tbb::task_group_context::isolated);
    const auto own_task = [&](Index i) {
      const OwnWork own;
      task(i);
    };
    tbb::parallel_for(Index{0}, count, own_task, group);
  });
}

}  // namespace gridtally
