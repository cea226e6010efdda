// Ctrl-C and the time limit, also where the work cannot look up: in a read, or inside GMP.
#pragma once

#include <gridtally/run.hpp>

#include <string>

namespace gridtally::cli {

// SIGINT and SIGTERM end the process with code 130. A closed pipe or a file size limit becomes an
// error from the write.
void handle_signals();
// Ends the process with code 3 if the run has not stopped by itself soon after its deadline.
void enforce_deadline(const Run& run);
// From now on the first SIGINT or SIGTERM only cancels the run, so that it can save.
void save_before_stopping(Run& run);
// Names a half-written file to remove in those cases.
void remove_on_signal(const std::string& path);

}  // namespace gridtally::cli
