// Standard error: notes, errors and the progress bar.
#pragma once

#include <chrono>
#include <sstream>
#include <string_view>

namespace gridtally::cli {

class Console {
 public:
  ~Console() { clear_bar(); }

  void say(std::string_view text);
  // Draws a bar on a terminal, once the work has taken a second.
  void progress(double share);
  void clear_bar();

  std::ostringstream after_next_message;

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now(), stage_start_ = start_;
  double last_share_ = 0;
  bool drawn_ = false;
};

}  // namespace gridtally::cli
