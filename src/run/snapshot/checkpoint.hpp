// A folder of snapshots of one problem. docs/long-runs.md has the format.
#pragma once

#include "run/cluster.hpp"
#include "run/snapshot/archive.hpp"

#include <atomic>
#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

namespace gridtally {

// A snapshot holds every finished unit by name, and the state of at most one unit in hand.
class Checkpoint {
 public:
  using Note = std::function<void(std::string_view)>;
  // Locks the folder and loads the newest good snapshot that every rank has.
  Checkpoint(const std::filesystem::path& folder, u64 problem, double interval, Cluster* cluster,
             const Note& note);
  ~Checkpoint();

  // A resumed run keeps to the format that it began in.
  u64 format() const { return format_; }
  bool is_resumed() const { return is_resumed_; }

  std::optional<std::string> recall(const std::string& unit) const;
  // A mere choice is not work: it is saved with the rest, but is no reason to save.
  void remember(const std::string& unit, std::string result, bool is_work = true);
  // False if the snapshot holds no state of that unit.
  bool restore(const std::string& unit, const std::function<void(Reader&)>& read);

  bool due() const { return Clock::now() >= due_.load(); }
  // Whether as much time has passed since the last save as that took.
  bool rested() const;
  void save(const std::string& unit, const std::function<void(Writer&)>& write);
  // Saves without a state, if that only adds to the last snapshot. False if it did not save.
  bool save_finished_units();

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr u64 kNewestFormat = 2;
  std::filesystem::path path_of(u64 number) const;
  std::vector<u64> good_snapshots(const Note& note);
  void load(u64 number, const std::function<void(Reader&)>& read_state);

  std::filesystem::path folder_;
  u64 problem_;
  u64 format_ = kNewestFormat;
  std::chrono::duration<double> interval_;
  Cluster* cluster_;
  u64 rank_, ranks_;
  std::shared_ptr<int> lock_;
  mutable std::mutex mutex_;
  std::map<std::string, std::string> units_;
  std::string state_unit_;  // whose state is still to be restored
  std::string saved_unit_;  // whose state the last snapshot holds
  bool unsaved_work_ = false, is_resumed_ = false;
  std::vector<u64> kept_;  // good snapshots, oldest first; the last is the one loaded or saved
  u64 highest_ = 0;
  std::atomic<Clock::time_point> due_;
  std::atomic<Clock::time_point> rested_{};
};

}  // namespace gridtally
