#include "cli/program.hpp"

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cli/folder.hpp"
#include "cli/memory_watch.hpp"
#include "cli/mistakes.hpp"
#include "cli/signals.hpp"
#include "run/context.hpp"
#include "system/allocators.hpp"
#include "system/descriptors.hpp"
#include "system/files.hpp"
#include "text/tokens.hpp"
#include "text/typed.hpp"
#include "verbs/input/many.hpp"
#include "verbs/job.hpp"
#include "verbs/wording.hpp"

#include <unistd.h>

#include <array>
#include <filesystem>

namespace gridtally::cli {
namespace {

using verbs::Format;

std::string in_shell_words(std::string_view message, const verbs::Verb& verb,
                           const verbs::Request& request) {
  return verbs::worded(message, verbs::options_of(verb, verbs::kShell), request);
}

// The format that the output's name asks for, if any. Text, the default, needs no asking.
std::optional<Format> format_in_name(const std::string& path, bool must_be_known) {
  const std::string extension = in_lower_case(std::filesystem::path(path).extension().string());
  if (extension == ".json" || extension == ".jsonl") return Format::kJson;
  if (extension == ".svg") return Format::kSvg;
  if (extension == ".png") return Format::kPng;
  if (extension == ".pdf") return Format::kPdf;
  constexpr std::array kOfText{"", ".txt", ".csv", ".in", ".out", ".ans"};
  if (must_be_known && std::ranges::count(kOfText, extension) == 0)
    fail<BadInput>(
        "-o: {} is not a format; use .txt, .csv, .json, .svg, .png or .pdf, or add --format text",
        in_quotes(extension));
  return {};
}

Format format_of(const verbs::Request& request) {
  const bool wants_json = request.has(verbs::kJson);
  std::optional<Format> asked;
  if (request.has(verbs::kFormat)) {
    const auto chosen = request.choice<Format>(verbs::kFormat);
    asked = chosen <= Format::kPdf ? chosen : Format::kText;  // a verb's own formats are text
  } else {
    asked = format_in_name(request.value(verbs::kOutput), !wants_json);
  }
  if (wants_json && asked.value_or(Format::kJson) != Format::kJson)
    fail<BadInput>("--json and {} ask for different formats; leave one out",
                   request.has(verbs::kFormat) ? "--format" : "-o");
  return wants_json ? Format::kJson : asked.value_or(Format::kText);
}

bool wants_colour() {
  const char *refusal = std::getenv("NO_COLOR"), *terminal = std::getenv("TERM");
  return (refusal == nullptr || *refusal == 0) &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::chrono::milliseconds grace_for(const verbs::Verb& verb, const verbs::Request& request,
                                    const Host& host) {
  // These stop searching at the deadline, and then check and print the best that they have found,
  // which on a large board takes longer than the usual grace.
  constexpr std::chrono::seconds kGraceForBestSoFar{4};
  if ((verb.traits & verbs::Verb::kKeepsBest) != 0 || request.has(verbs::kFewest))
    return kGraceForBestSoFar;
  return host.speaks ? kUsualGrace : kUsualGrace + kWaitForFirstRank;
}

// If the work fails between two results, those before it still come out whole.
verbs::Answers flushing_on_failure(verbs::Answers answers, std::ostream& out) {
  return [answers = std::move(answers), &out] {
    try {
      return answers();
    } catch (...) {
      out.flush();
      throw;
    }
  };
}

void listen(const verbs::Verb& verb, verbs::Request& request, Console& console) {
  const auto say = [&](std::string_view text) { console.say(in_shell_words(text, verb, request)); };
  if (request.has(verbs::kQuiet)) {
    request.run.on_warning = [say](std::string_view text) {
      if (text.ends_with(verbs::kNotVerified)) say(text);
    };
  } else {
    request.run.on_note = say;
    request.run.on_progress = [&](double share) { console.progress(share); };
  }
}

// A run that does not succeed leaves a file that was there as it was. An append only adds to it.
void write_answers(const verbs::Verb& verb, verbs::Request& request, Format format,
                   const std::string& path) {
  // Opened first, so that a bad path fails before the work and not after it.
  const bool by_lines = (verb.traits & verbs::Verb::kLines) != 0;
  OutputFile output(path, by_lines, remove_on_signal);
  if (const std::string beside = request.has(verbs::kAppend) ? "" : output.spare_old_file();
      !beside.empty())
    point_to_on_failure(
        beside,
        fmt::format("{} is left as it was, and what this run wrote is in {}", path, beside));

  verbs::Answers answers = verbs::ask(verb, request);
  if (!by_lines) answers = flushing_on_failure(std::move(answers), output.stream());
  const auto failure = verbs::print_all(verb, request, answers, format, output.stream());
  if (!failure) return output.commit();
  try {
    std::rethrow_exception(failure);
  } catch (const verbs::SomeUnsolved&) {
    output.commit();  // every board has its answer
    throw;
  } catch (const Error&) {
    output.keep_unfinished();
    throw;
  }
}

void run_verb(const verbs::Verb& verb, verbs::Request& request, const Host& host,
              Console& console) {
  request.evidence = &console.after_next_message;
  const bool to_folder = wants_folder(request);
  Format format = to_folder ? Format::kText : format_of(request);
  const bool as_picture = is_picture(format);
  if (as_picture && (verb.traits & verbs::Verb::kDraws) == 0)
    throw BadInput("this answer has no picture");
  // The output file is for the answer, and an estimate is none.
  const bool is_estimate = request.has(verbs::kEstimate);
  if (is_estimate && as_picture) format = Format::kText;
  const bool to_stdout = to_folder || is_estimate || request.value(verbs::kOutput) == "-";
  const std::string path = !host.speaks ? "/dev/null"
                           : to_stdout  ? ""
                                        : request.value(verbs::kOutput);
  if (path.empty() && isatty(STDOUT_FILENO) != 0) {
    if (format == Format::kPng)
      throw BadInput("a PNG image would garble the terminal; use -o FILE.png");
    if (format == Format::kPdf) throw BadInput("a PDF would garble the terminal; use -o FILE.pdf");
    request.before_output = [&] { console.clear_bar(); };
    request.in_colour = wants_colour();
  }
  request.open = [&](const std::string& name) {
    if (name == request.input) reject_missing_input(verb, name);
    return open_input(name);
  };
  if (host.speaks) listen(verb, request, console);
  verbs::apply_budgets(request);
  if (host.adapt) host.adapt(verb, request);
  set_last_words(in_shell_words(kOutOfTime, verb, request),
                 in_shell_words(verbs::kOutOfMemory, verb, request));
  enforce_stops(request.run, grace_for(verb, request, host));
  end_when_memory_runs_out(end_for_lack_of_memory);
  if (request.has(verbs::kMaxMemory)) watch_memory(request.run.max_memory);
  if (to_folder && host.speaks && !is_estimate) return write_folder(verb, request);
  write_answers(verb, request, format, path);
}

// oneTBB starts threads from its other threads, where nothing can catch a failure to do so.
void end_on_uncaught_lack_of_memory() {
  static const std::terminate_handler before = std::set_terminate([] {
    try {
      if (std::current_exception()) throw;
    } catch (const std::exception& error) {
      if (verbs::is_lack_of_memory(error)) end_for_lack_of_memory();
    } catch (...) {
      before();
    }
    before();
  });
}

}  // namespace

int run_program(int argc, const char* const* argv, const Host& host) {
  reserve_standard_descriptors();
  handle_signals();
  end_on_uncaught_lack_of_memory();
  keep_freed_memory();
  Console console;
  Command command;
  try {
    command = parse_arguments(argc, argv, host.serve);
    if (command.verb != nullptr && command.verb == host.serve) {
      throw_when_memory_runs_out();
      OutputFile output("");
      verbs::print_all(*host.serve, command.request, host.serve->answer(command.request),
                       Format::kText, output.stream());
    } else if (command.verb != nullptr) {
      run_verb(*command.verb, command.request, host, console);
    } else if (host.speaks) {
      OutputFile output("");
      output.stream() << command.text;
      output.commit();
    }
    return 0;
  } catch (const ClosedPipe&) {
    return 0;  // the reader has all that it wants
  } catch (const std::exception& error) {
    if (verbs::is_lack_of_memory(error)) end_for_lack_of_memory();
    if (host.before_error) host.before_error();
    const std::string message = command.verb == nullptr
                                    ? error.what()
                                    : in_shell_words(error.what(), *command.verb, command.request);
    report_once([&] { console.say(message); });
    return verbs::exit_code(error);
  }
}

}  // namespace gridtally::cli
