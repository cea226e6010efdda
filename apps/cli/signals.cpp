#include "cli/signals.hpp"

#include "run/context.hpp"
#include "system/save_gate.hpp"
#include "verbs/verbs.hpp"

#include <sys/time.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>

namespace gridtally::cli {
namespace {

using std::chrono::microseconds;

constexpr int kOverLimit = 3;
constexpr int kInterrupted = 130;
// How often the alarm rings again, to see whether a save has finished.
constexpr std::chrono::milliseconds kAlarmInterval{20};

std::array<char, PATH_MAX> partial_file{};
microseconds grace_after_signal{};
std::atomic<bool> cancelled = false;
std::atomic<bool> reported = false;
// Made beforehand, since neither a signal's handler nor a process out of memory can make them.
std::string_view out_of_time = kOutOfTime;
std::string_view out_of_memory = verbs::kOutOfMemory;
struct KeptFile {
  std::string path, line;
};
const KeptFile* kept_file = nullptr;  // never destroyed, like the last words

iovec piece(std::string_view text) { return {const_cast<char*>(text.data()), text.size()}; }

void point_to_kept_file() {
  if (kept_file == nullptr || access(kept_file->path.c_str(), F_OK) != 0) return;
  [[maybe_unused]] const ssize_t ignored =
      write(STDERR_FILENO, kept_file->line.data(), kept_file->line.size());
}

[[noreturn]] void end_process(int code, std::string_view reason) {
  if (partial_file[0] != 0) unlink(partial_file.data());
  if (!reported.exchange(true)) {
    const std::string_view clear_line = isatty(STDERR_FILENO) != 0 ? "\r\x1B[K" : "";
    const std::array line{piece(clear_line), piece("gridtally: "), piece(reason), piece("\n")};
    [[maybe_unused]] const ssize_t ignored = writev(STDERR_FILENO, line.data(), line.size());
    point_to_kept_file();
  }
  _exit(code);
}

timeval as_timeval(microseconds time) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
  return {seconds.count(), (time - seconds).count()};
}

void set_alarm(microseconds delay) {
  const itimerval timer{as_timeval(kAlarmInterval), as_timeval(delay)};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void end_at_once(int /*signal*/) { end_process(kInterrupted, "interrupted"); }

void end_unless_saving(int signal) {
  if (!try_to_forbid_saves()) return;
  if (cancelled) end_at_once(signal);
  end_process(kOverLimit, out_of_time);
}

void cancel_run(int signal) {
  if (!cancelled.exchange(true))
    set_alarm(grace_after_signal);
  else if (signal == SIGINT)  // schedulers and mpirun repeat the others without meaning "now"
    end_at_once(signal);
}

// The C library aborts when it is refused memory. Any other abort takes its course.
void explain_abort(int /*signal*/) {
  if (errno == ENOMEM) end_for_lack_of_memory();
}

void on_interruption(void (*handler)(int)) {
  std::signal(SIGINT, handler);
  std::signal(SIGTERM, handler);
  struct sigaction hangup {};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) std::signal(SIGHUP, handler);
}

}  // namespace

void handle_signals() {
  on_interruption(end_at_once);
  std::signal(SIGALRM, end_unless_saving);
  std::signal(SIGABRT, explain_abort);
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void set_last_words(std::string for_time, std::string for_memory) {
  // Never destroyed, since the alarm may ring while the process ends.
  static auto* const kept = new std::array<std::string, 2>;
  *kept = {std::move(for_time), std::move(for_memory)};
  out_of_time = (*kept)[0];
  out_of_memory = (*kept)[1];
}

void enforce_stops(Run& run, std::chrono::milliseconds grace) {
  if (run.deadline) {
    const auto left = std::chrono::ceil<microseconds>(*run.deadline - Context::Clock::now());
    set_alarm(std::max(left, microseconds(0)) + grace);
  }
  if (run.checkpoint.empty()) return;
  grace_after_signal = grace;
  run.cancel = &cancelled;
  on_interruption(cancel_run);
}

void report_once(const std::function<void()>& report) {
  std::signal(SIGALRM, SIG_IGN);
  // The handler is on another thread, and the exit code is its to give.
  if (reported.exchange(true))
    while (true) pause();
  report();
  point_to_kept_file();
}

void end_over_limit(std::string_view reason) { end_process(kOverLimit, reason); }

void end_for_lack_of_memory() { end_over_limit(out_of_memory); }

void remove_on_signal(const std::string& path) {
  if (path.size() < partial_file.size())
    partial_file[path.copy(partial_file.data(), path.size())] = 0;
}

void point_to_on_failure(std::string path, const std::string& message) {
  kept_file = new KeptFile{std::move(path), fmt::format("gridtally: {}\n", message)};
}

}  // namespace gridtally::cli
