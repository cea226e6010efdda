// A supervisor stands between the program and the command:
//
//     program  --lifeline-->  supervisor  -->  sh  -->  whatever that starts
//
// When the shell ends, or the lifeline closes, it kills all that is left. The lifeline closes
// however the program ends, even by SIGKILL. The program has threads, so after the fork only the
// calls that are safe in a signal's handler are made.
#include "system/command.hpp"

#include "base/base.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <charconv>
#include <chrono>
#include <csignal>
#include <cstring>
#include <memory>

namespace gridtally {
namespace {

[[noreturn]] void fail_to_run() { fail<Error>("cannot run a command: {}", std::strerror(errno)); }

struct Pipe {
  Pipe() {
    if (pipe(ends.data()) != 0) fail_to_run();
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  Pipe(const Pipe&) = delete;
  ~Pipe() {
    close_end(kRead);
    close_end(kWrite);
  }
  void close_end(int which) {
    if (ends[which] >= 0) close(std::exchange(ends[which], -1));
  }

  static constexpr int kRead = 0, kWrite = 1;
  std::array<int, 2> ends{-1, -1};
};

// Linux hands orphans to the supervisor, and so it finds those that have left the shell's group.
void adopt_orphans() {
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

// False if it has no child, or cannot tell.
bool kill_a_child() {
  std::array<char, 32> list{};
  const int file = open("/proc/thread-self/children", O_RDONLY);
  if (file < 0) return false;
  const ssize_t size = read(file, list.data(), list.size());
  close(file);
  pid_t child = 0;
  std::from_chars(list.data(), list.data() + std::max<ssize_t>(size, 0), child);
  return child > 0 && kill(child, SIGKILL) == 0 && waitpid(child, nullptr, 0) == child;
}

[[noreturn]] void become_shell(const char* command, const std::array<int, 3>& streams) {
  setpgid(0, 0);
  for (int place = 0; place < 3; ++place) dup2(streams[place], place);
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  execl("/bin/sh", "sh", "-c", command, nullptr);
  _exit(127);
}

// Writes the shell's status to `report`. Every signal is blocked when it begins.
[[noreturn]] void supervise(const char* command, const std::array<int, 3>& streams, int lifeline,
                            int report) {
  setsid();
  adopt_orphans();
  struct sigaction wake {};
  wake.sa_handler = [](int /*signal*/) {};
  sigaction(SIGCHLD, &wake, nullptr);
  const pid_t shell = fork();
  if (shell == 0) become_shell(command, streams);
  if (shell < 0) _exit(1);
  setpgid(shell, shell);

  sigset_t but_child;
  sigfillset(&but_child);
  sigdelset(&but_child, SIGCHLD);
  dup2(lifeline, STDIN_FILENO);  // a low number, for the set
  // The shell is reaped only afterwards, so that its number still names its group.
  for (siginfo_t ended{};
       waitid(P_PID, shell, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;) {
    fd_set closed;
    FD_ZERO(&closed);
    FD_SET(STDIN_FILENO, &closed);
    if (pselect(1, &closed, nullptr, nullptr, nullptr, &but_child) > 0) break;
  }
  kill(-shell, SIGKILL);
  kill(shell, SIGKILL);
  int status = 0;
  waitpid(shell, &status, 0);
  while (kill_a_child()) {
  }
  _exit(write(report, &status, sizeof status) == sizeof status ? 0 : 1);
}

class RunningCommand {
 public:
  RunningCommand(const std::string& command, int input) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    supervisor_ = fork();
    if (supervisor_ == 0) {
      lifeline_.close_end(Pipe::kWrite);
      supervise(command.c_str(), {input, output_.ends[Pipe::kWrite], errors_.ends[Pipe::kWrite]},
                lifeline_.ends[Pipe::kRead], report_.ends[Pipe::kWrite]);
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (supervisor_ < 0) fail_to_run();
    for (Pipe* each : {&output_, &errors_, &report_}) each->close_end(Pipe::kWrite);
  }

  ~RunningCommand() {
    lifeline_.close_end(Pipe::kWrite);
    while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  // Waits a moment for more. True once the command has ended, and all that it wrote is taken.
  bool collect(CommandResult& result) {
    constexpr int kMilliseconds = 10;
    constexpr std::size_t kMostErrors = 4096;
    std::array<pollfd, 3> waits{{{output_.ends[Pipe::kRead], POLLIN, 0},
                                 {errors_.ends[Pipe::kRead], POLLIN, 0},
                                 {report_.ends[Pipe::kRead], POLLIN, 0}}};
    if (poll(waits.data(), waits.size(), kMilliseconds) <= 0) return false;
    if (waits[0].revents != 0) take(output_, result.output);
    if (waits[1].revents != 0) take(errors_, result.errors);
    result.errors.resize(std::min(result.errors.size(), kMostErrors));
    // What was written last may have come between the looks at two pipes.
    if (waits[2].revents == 0 || poll(waits.data(), 2, 0) != 0) return false;
    int status = 0;
    if (read(waits[2].fd, &status, sizeof status) != sizeof status) fail_to_run();
    result.end = WIFEXITED(status) ? CommandResult::End::kExited : CommandResult::End::kKilled;
    result.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    return true;
  }

 private:
  static void take(Pipe& from, std::string& text) {
    std::array<char, 1 << 16> block;
    const ssize_t size = read(from.ends[Pipe::kRead], block.data(), block.size());
    if (size > 0) text.append(block.data(), size);
    if (size == 0) from.close_end(Pipe::kRead);
  }

  Pipe output_, errors_, report_, lifeline_;
  pid_t supervisor_ = -1;
};

}  // namespace

// The input is a file, as a judge gives it.
CommandResult run_command(const std::string& command, const std::string& input,
                          const CommandLimits& limits, const std::function<void()>& check) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::tmpfile(), std::fclose);
  if (!file || std::fwrite(input.data(), 1, input.size(), file.get()) != input.size() ||
      std::fflush(file.get()) != 0 || lseek(fileno(file.get()), 0, SEEK_SET) != 0)
    fail_to_run();
  const auto start = std::chrono::steady_clock::now();
  RunningCommand running(command, fileno(file.get()));
  CommandResult result;
  while (!running.collect(result)) {
    check();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    const bool is_too_much = result.output.size() > limits.bytes;
    if (!is_too_much && taken.count() <= limits.seconds) continue;
    result.end = is_too_much ? CommandResult::End::kTooMuchOutput : CommandResult::End::kOutOfTime;
    break;
  }
  return result;
}

}  // namespace gridtally
