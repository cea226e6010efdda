#include "cli/signals.hpp"

#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>

namespace gridtally::cli {
namespace {

std::array<char, PATH_MAX> partial_file{};

void end_process(int signal) {
  if (partial_file[0] != 0) unlink(partial_file.data());
  const std::string_view text =
      signal == SIGALRM ? "gridtally: the time limit has passed; a longer --timeout would help\n"
                        : "gridtally: interrupted\n";
  constexpr std::string_view kClearLine = "\r\x1B[K";
  [[maybe_unused]] ssize_t ignored = 0;
  if (isatty(STDERR_FILENO) != 0)
    ignored = write(STDERR_FILENO, kClearLine.data(), kClearLine.size());
  ignored = write(STDERR_FILENO, text.data(), text.size());
  _exit(signal == SIGALRM ? 3 : 130);
}

std::atomic<bool> cancelled = false;

void cancel_run(int signal) {
  // Schedulers and mpirun may repeat SIGTERM; only a second Ctrl-C means "now".
  if (cancelled.exchange(true) && signal == SIGINT) end_process(signal);
}

}  // namespace

void save_before_stopping(Run& run) {
  run.cancel = &cancelled;
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, cancel_run);
}

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGALRM}) std::signal(signal, end_process);
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void enforce_deadline(const Run& run) {
  constexpr unsigned kGraceSeconds = 3;
  if (!run.deadline) return;
  const auto left =
      std::chrono::ceil<std::chrono::seconds>(*run.deadline - std::chrono::steady_clock::now());
  alarm(std::max<long>(left.count(), 0) + kGraceSeconds);
}

void remove_on_signal(const std::string& path) {
  if (path.size() < partial_file.size())
    partial_file[path.copy(partial_file.data(), path.size())] = 0;
}

}  // namespace gridtally::cli
