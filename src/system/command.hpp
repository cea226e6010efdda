// Running a user's command, so that nothing of it outlives the run.
#pragma once

#include <functional>
#include <string>

namespace gridtally {

struct CommandLimits {
  double seconds;
  std::size_t bytes;  // of its output
};

struct CommandResult {
  enum class End { kExited, kKilled, kOutOfTime, kTooMuchOutput } end = End::kExited;
  int code = 0;  // its exit code, or the signal that killed it
  std::string output;
  std::string errors;  // the start of them
};

// By /bin/sh, with this standard input. `check` is called now and then, and may throw.
CommandResult run_command(const std::string& command, const std::string& input,
                          const CommandLimits& limits, const std::function<void()>& check);

}  // namespace gridtally
