// Signals and the time limit, also where the work cannot look up: in a read, or inside GMP.
#pragma once

#include <gridtally/run.hpp>

#include <string>

namespace gridtally::cli {

// The time that a run has to stop by itself. It is more than a count waits for a point to save at,
// and leaves time within the second for the process to end.
constexpr std::chrono::milliseconds kUsualGrace{750};

// SIGINT, SIGTERM and SIGHUP end the process with code 130; a SIGHUP that is ignored stays so. A
// closed pipe or a file size limit becomes an error from the write, and an abort for lack of memory
// becomes code 3.
void handle_signals();

// What the process says if it is ended at its time limit, or for lack of memory.
void set_last_words(std::string for_time, std::string for_memory);
// Ends the process if the run is still going `grace` after its deadline, or after a signal; a save
// in progress finishes first. With a checkpoint, a signal only cancels the run, so that it can
// save.
void enforce_stops(Run& run, std::chrono::milliseconds grace);
// Says why the run failed, unless a handler is ending the process with a message of its own.
void report_once(const std::function<void()>& report);
// These end the process with code 3. Any thread may call them, and they need no memory.
[[noreturn]] void end_over_limit(std::string_view reason);
[[noreturn]] void end_for_lack_of_memory();
// Names a half-written file to remove in those cases.
void remove_on_signal(const std::string& path);
// If the run fails in any way and this file exists by then, the message comes last.
void point_to_on_failure(std::string path, const std::string& message);

}  // namespace gridtally::cli
