// A Run in use: its threads, budgets and progress.
#pragma once

#include <gridtally/run.hpp>

#include "base/base.hpp"
#include "base/cost.hpp"
#include "base/workers.hpp"

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>

namespace gridtally {

class Checkpoint;
class Writer;

// How long a stop waits for a count to reach a point at which it can save. The other half of the
// second is for noticing the stop, and for ending.
constexpr std::chrono::milliseconds kWaitForSavePoint{500};

constexpr const char* kOutOfTime = "the time limit has passed; a longer one would help";
constexpr const char* kOutOfTimeAndSaved =
    "the time limit has passed; progress is saved, and the same command resumes";

class Context final : public Workers {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Context(Run run);
  ~Context() override;

  const Run& run() const { return run_; }
  unsigned threads() const override { return threads_; }
  unsigned vector_bits() const { return vector_bits_; }
  double memory_budget() const;

  // Refuses work that cannot finish. `help` says what would.
  void require(std::string_view method, const Cost& cost, std::string_view help = {}) const;
  // The first call is the run's estimate, so it must cover the whole job.
  void report(std::string_view method, const Cost& cost);
  // Reports, and then requires.
  void admit(std::string_view method, const Cost& cost, std::string_view help = {});
  bool wants_estimate() const { return run_.on_estimate && !estimated_; }
  bool affords(const Cost& cost) const;
  bool has_room(double bytes) const;
  void require_memory(double bytes, std::string_view what, std::string_view help = {}) const;

  // Throws if the run is cancelled or out of time, after kWaitForSavePoint if a Resumable lives.
  void check() const override;
  bool cancelled() const { return run_.cancel != nullptr && run_.cancel->load(); }
  bool out_of_time() const { return run_.deadline && Clock::now() > *run_.deadline; }
  bool must_stop() const { return cancelled() || out_of_time(); }
  // Starts a stage of so many units of work.
  void expect(double units);
  // Counts units as done, and checks. Any thread may call it.
  void advance(double units);
  void note(std::string_view text) const;
  void warn(std::string_view text) const;

  void for_each(Index count, const std::function<void(Index)>& task) override;

  // Opens the run's checkpoint folder, if it has one, for the problem that `identify` writes out.
  void open_checkpoint(const std::function<void(Writer&)>& identify);
  // Whether a snapshot of format 1 was resumed, whose states mean something only in its orders.
  bool resumes_format_1() const;
  Checkpoint* checkpoint() const { return checkpoint_.get(); }
  // Null with one rank, and inside a unit that a rank works on by itself.
  Cluster* cluster() const { return units_.in_parallel ? nullptr : run_.cluster; }
  // For run/unit.hpp.
  struct Units {
    std::string path;
    bool in_parallel = false;
    std::atomic<int> holds = 0;
  };
  Units& units() { return units_; }

 private:
  bool waits_for_save_point() const;
  bool has_helpers() const;

  struct Arena;
  std::unique_ptr<Checkpoint> checkpoint_;
  Units units_;
  mutable std::once_flag stop_seen_;
  mutable Clock::time_point stop_time_;
  mutable std::mutex saving_at_stop_;
  mutable std::atomic<bool> saved_at_stop_ = false;
  Run run_;
  unsigned threads_;
  unsigned vector_bits_;
  std::unique_ptr<Arena> arena_;
  mutable std::once_flag budget_known_;
  mutable double budget_ = 0;
  bool estimated_ = false;
  double expected_ = 1;
  std::atomic<double> done_ = 0;
  mutable std::mutex reporting_;
  Clock::time_point last_report_ = Clock::now();
};

}  // namespace gridtally
