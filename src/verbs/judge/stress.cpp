// Runs a solution on generated tests, and reports a small one that it fails.
#include "system/command.hpp"
#include "verbs/input/many.hpp"
#include "verbs/judge/problem.hpp"
#include "verbs/judge/shrink.hpp"

#include <cstring>
#include <sstream>

namespace gridtally::verbs {
namespace {

struct Failure {
  std::string verdict, reason;
  std::string expected;
  CommandResult run;
};

// The start of it, with nothing that a terminal would obey.
std::string shown(std::string text) {
  constexpr std::size_t kMostBytes = 4000, kMostLines = 60;
  std::size_t end = 0;
  for (std::size_t lines = 0; end < std::min(text.size(), kMostBytes) && lines < kMostLines; ++end)
    lines += text[end] == '\n' ? 1 : 0;
  const bool is_cut = end < text.size();
  text.resize(end);
  std::erase(text, '\r');
  std::ranges::replace_if(
      text, [](char c) { return c != '\n' && c != '\t' && (c < ' ' || c > '~'); }, '?');
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return is_cut ? text + "[and more]\n" : text;
}

class Solution {
 public:
  Solution(const Problem& problem, const Request& request)
      : problem_(problem),
        command_(request.value(kStress)),
        seconds_(request.value(kTimeLimit)),
        context_(request.run) {}

  std::optional<Failure> fails(const contest::Test& test) const {
    constexpr std::size_t kSpareBytes = 8 << 20;
    Failure failure{.expected = problem_.solve(test).text};
    const std::size_t most = kSpareBytes + 2 * failure.expected.size();
    failure.run = run_command(command_, text_of(test, problem_.format), {seconds_, most},
                              [&] { context_.check(); });
    if (failure.run.end == CommandResult::End::kOutOfTime) {
      failure.verdict = "time-out";
      failure.reason = fmt::format("it had not ended after {} s", seconds_);
    } else if (failure.run.end == CommandResult::End::kTooMuchOutput) {
      failure.verdict = "too much output";
      failure.reason = fmt::format("it was stopped after {} MiB", most >> 20);
    } else if (failure.run.end == CommandResult::End::kKilled || failure.run.code != 0) {
      failure.verdict = "crash";
      failure.reason = reason_for_crash(failure.run);
    } else {
      failure.verdict = "wrong answer";
      failure.reason = fault_in(failure.run.output, test).value_or("");
    }
    return failure.reason.empty() ? std::nullopt : std::optional(std::move(failure));
  }

  // A smaller test has to fail in the same way. Says whether there was time to try them all.
  bool shrink(contest::Test& test, Failure& failure) const {
    constexpr double kLeastSeconds = 20, kTimeLimits = 10;
    const auto end = Context::Clock::now() +
                     std::chrono::duration<double>(std::max(kLeastSeconds, kTimeLimits * seconds_));
    const auto is_late = [&] { return Context::Clock::now() > end; };
    const auto still_fails = [&](const contest::Test& smaller) {
      try {
        problem_.solve(smaller);
      } catch (const BadInput&) {
        return false;  // such as a start that is now a wall
      }
      std::optional<Failure> again = fails(smaller);
      if (!again || again->verdict != failure.verdict) return false;
      failure = std::move(*again);
      return true;
    };
    test = shrunk(std::move(test), problem_.format, still_fails, is_late);
    return !is_late();
  }

 private:
  // The shell reports a signal as 128 and its number.
  static std::string reason_for_crash(const CommandResult& run) {
    constexpr int kCannotRun = 126, kNotFound = 127, kSignals = 128, kLastSignal = 31;
    const bool was_killed = run.end == CommandResult::End::kKilled;
    if (!was_killed && (run.code == kCannotRun || run.code == kNotFound))
      fail<BadInput>("the command cannot be run: {}",
                     trimmed(parts_of(shown(run.errors), '\n')[0]));
    const int signal = was_killed ? run.code : run.code - kSignals;
    if (signal < 1 || signal > kLastSignal) return fmt::format("exit code {}", run.code);
    return fmt::format("signal {} ({})", signal, strsignal(signal));
  }

  std::optional<std::string> fault_in(const std::string& output, const contest::Test& test) const {
    std::vector<std::string> lines;
    try {
      std::istringstream stream(output);
      lines = lines_in({stream, "the output"}, context_.run());
    } catch (const BadInput& fault) {
      return fault.what();
    }
    return fault_in_output(problem_, test, lines);
  }

  const Problem& problem_;
  std::string command_;
  double seconds_;
  Context context_;
};

Answers report_of(const std::string& test, const Failure& failure, u64 seed) {
  const std::string got = shown(failure.run.output), errors = shown(failure.run.errors);
  const Answer report{.text =
                          [=](std::ostream& out) {
                            out << fmt::format("{}: {}\ntest:\n{}expected:\n{}got:\n{}",
                                               failure.verdict, failure.reason, test,
                                               failure.expected, got);
                            if (!errors.empty()) out << "standard error:\n" << errors;
                            out << "seed " << seed << '\n';
                          },
                      .facts = {{"verdict", failure.verdict},
                                {"reason", failure.reason},
                                {"test", test},
                                {"expected", failure.expected},
                                {"got", got},
                                {"seed", std::to_string(seed)}}};
  return [next = only(report)] {
    if (std::optional<Answer> answer = next()) return answer;
    throw SomeUnsolved("the solution fails");
  };
}

}  // namespace

Answers stress_test(const Problem& problem, const Request& request) {
  constexpr Index kUsualTests = 200;
  const u64 seed = request.seed();
  const contest::Setter setter = problem.setter();
  const std::vector<contest::Recipe> recipes =
      recipes_for(problem, request, request.given(kSamples).value_or(kUsualTests), seed);
  const Solution solution(problem, request);
  Context context(request.run);
  context.expect(recipes.size());
  for (const contest::Recipe& recipe : recipes) {
    contest::Test test = setter.make(recipe);
    if (std::optional<Failure> failure = solution.fails(test)) {
      if (!solution.shrink(test, *failure))
        request.note("there was no time to try every smaller test");
      return report_of(text_of(test, problem.format), *failure, seed);
    }
    context.advance(1);
  }
  const Index passed = std::ssize(recipes);
  return only({.text =
                   [=](std::ostream& out) {
                     out << fmt::format("passed {} of {} tests\nseed {}\n", passed, passed, seed);
                   },
               .facts = {{"verdict", std::string("accepted")},
                         {"tests", passed},
                         {"seed", std::to_string(seed)}}});
}

}  // namespace gridtally::verbs
