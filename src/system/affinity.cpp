#include "system/affinity.hpp"

#include "system/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <fstream>
#include <optional>
#include <thread>

namespace gridtally {
namespace {

unsigned share_of_cores(unsigned cores, int ranks) {
  return std::max(1U, cores_within_quota(cores) / ranks);
}

#ifdef __linux__
// The launcher starts each rank, or a script around it, as the leader of a process group.
std::optional<cpu_set_t> cores_of_launcher() {
  std::ifstream status(fmt::format("/proc/{}/status", getpgrp()));
  pid_t launcher = 0;
  cpu_set_t cores;
  for (std::string word; status >> word;)
    if (word == "PPid:" && status >> launcher &&
        sched_getaffinity(launcher, sizeof cores, &cores) == 0)
      return cores;
  return {};
}
#endif

}  // namespace

unsigned claim_cores(int ranks, [[maybe_unused]] bool may_unbind) {
#ifdef __linux__
  if (const std::optional<cpu_set_t> all = may_unbind ? cores_of_launcher() : std::nullopt) {
    const unsigned share = share_of_cores(CPU_COUNT(&*all), ranks);
    cpu_set_t own;
    if (sched_getaffinity(0, sizeof own, &own) == 0 && CPU_COUNT(&own) < static_cast<int>(share))
      sched_setaffinity(0, sizeof *all, &*all);
    return share;
  }
#endif
  return share_of_cores(std::thread::hardware_concurrency(), ranks);
}

}  // namespace gridtally
