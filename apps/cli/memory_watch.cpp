#include "cli/memory_watch.hpp"

#include "cli/signals.hpp"
#include "system/allocators.hpp"
#include "system/machine.hpp"
#include "system/save_gate.hpp"

#include <system_error>
#include <thread>

namespace gridtally::cli {
namespace {

// A thread fills some 20 MB of fresh pages in this time, at most.
constexpr std::chrono::milliseconds kInterval{10};
// A method that keeps to the budget leaves these out: the code of libraries and the threads'
// stacks, and the gaps between its blocks. Its own message is the better one, so it should win.
constexpr double kFixedAllowance = 16 << 20;
constexpr double kShareAllowed = 1.125;

bool exceeds(double limit) {
  if (resident_bytes() <= limit) return false;
  return_freed_memory();  // what is kept for reuse is no reason to stop
  return resident_bytes() > limit;
}

}  // namespace

void watch_memory(std::uint64_t budget) {
  const double limit = resident_bytes() + kShareAllowed * budget + kFixedAllowance;
  const std::string reason =
      fmt::format("the work has outgrown its memory, and the memory limit (--max-memory) is {}",
                  bytes_in_words(budget));
  try {
    std::thread([limit, reason] {
      do {
        std::this_thread::sleep_for(kInterval);
      } while (!exceeds(limit) || !try_to_forbid_saves());
      end_over_limit(reason);
    }).detach();
  } catch (const std::system_error&) {
    return;  // the methods still count their own bytes
  }
}

}  // namespace gridtally::cli
