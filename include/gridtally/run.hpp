// How a computation may use the machine, and how it reports.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace gridtally {

class Cluster;

std::string_view version();

/// The predicted cost of a computation.
struct Estimate {
  std::string method;
  /// For the whole job, its check included. NaN where nothing predicts it, as for a search.
  double seconds = 0;
  double bytes = 0;
};

/// The last argument of every function that can take long. No answer depends on `threads` or
/// `max_vector_bits`. Callbacks may come from any thread, one at a time.
struct Run {
  /// 0 means the cores that the process may use.
  unsigned threads = 0;
  /// In bytes. 0 means most of what the process may use.
  std::uint64_t max_memory = 0;
  /// The widest vectors to use, if the processor has them: 0, 128, 256 or 512.
  unsigned max_vector_bits = 512;
  /// Past it, the work ends with OverLimit.
  std::optional<std::chrono::steady_clock::time_point> deadline;
  /// Once true, the work ends with Interrupted.
  const std::atomic<bool>* cancel = nullptr;
  /// Compute again by an independent route, and throw VerifyFailed if it disagrees.
  bool verify = false;
  /// A folder in which counts of tilings and lamps save their progress, and from which they resume.
  std::string checkpoint;
  /// Seconds between saves. It grows to keep saving under a tenth of the time.
  double checkpoint_every = 60;
  /// Not part of the API: gridtally-mpi sets it.
  Cluster* cluster = nullptr;
  /// Gets the predicted cost before the work starts. Throw from it to stop there.
  std::function<void(const Estimate&)> on_estimate;
  /// Gets the share of the current stage that is done, from 0 to 1, a few times a second.
  std::function<void(double)> on_progress;
  /// Gets remarks for people, such as why a count is 0.
  std::function<void(std::string_view)> on_note;
  /// Gets the remarks that a caller should not miss, such as that a line of the input was left out.
  /// Without it, they go to `on_note`.
  std::function<void(std::string_view)> on_warning;
};

/// Gives one result for each call, and then nothing. It keeps its own copy of the Run.
template <class T>
using Stream = std::function<std::optional<T>()>;

/// How an answer was reached.
struct Route {
  std::string method;
  /// The second route that agreed, when `Run::verify` is set. Empty if none could finish.
  std::string verified_by;
};

}  // namespace gridtally
