#include "verbs/verbs.hpp"

#include "verbs/input/many.hpp"
#include "verbs/input/reading.hpp"

namespace gridtally::verbs {
namespace {

// Stops a run at the moment that it knows its cost.
struct Estimated : std::exception {
  explicit Estimated(Estimate value) : estimate(std::move(value)) {}
  Estimate estimate;
};

// Notes how each answer was verified, or that it was not, wherever that differs from the one
// before.
Answers with_verdicts(const Answers& answers, const Request& request) {
  return [answers, &request, last = std::string()]() mutable {
    std::optional<Answer> answer = answers();
    if (!answer || answer->is_filler) return answer;
    answer->wants_check = true;
    const std::string& route = answer->route.verified_by;
    const std::string verdict = route.empty() ? std::string(kNotVerified) : "verified by " + route;
    if (answer->failure || std::exchange(last, verdict) == verdict) return answer;
    route.empty() ? request.warn(verdict) : request.note(verdict);
    return answer;
  };
}

std::vector<Family> with_reading_options(std::vector<Family> all) {
  for (Family& family : all)
    for (Verb& verb : family.verbs)
      for (const Option& option : reading_options(verb)) verb.options.push_back(option);
  return all;
}

// These are for a reader, and a shape or an array never comes to one.
void refuse_idle_options(const Verb& verb, const Request& request) {
  const Arrays& held = request.arrays;
  const bool is_held = held.board || held.numbers || held.marks || held.instance;
  if ((request.value(kSkip) > 0 || request.has(kLabels)) &&
      (is_held || is_input_itself(verb, request)))
    fail<BadInput>("{} is for text, and this input is none; leave it out",
                   request.word_for(request.has(kLabels) ? Option(kLabels) : Option(kSkip)));
  for (const Option& option : std::initializer_list<Option>{kCellSize, kInvert})
    if (request.has(option) && (request.arrays.board || is_input_itself(verb, request)))
      fail<BadInput>("{} is for pictures, and this board is {}; leave it out",
                     request.word_for(option), request.arrays.board ? "an array" : "a shape");
}

}  // namespace

const std::vector<Family>& families() {
  static const std::vector<Family> all = with_reading_options(
      {tile_family(), light_family(), path_family(), array_family(), akari_family(), spray_family(),
       lightsout_family(), cover_family(), judge_family(), board_family()});
  return all;
}

const Verb& verb_named(std::string_view family, std::string_view name) {
  for (const Family& each : families())
    for (const Verb& verb : each.verbs)
      if (each.name == family && verb.name == name) return verb;
  throw BadInput("there is no such verb");
}

const std::vector<Option>& common_options() {
  // The verbs that draw on the seed list it as their own, and Python has it for those alone.
  constexpr Option kIdleSeed = kSeed.only_in(kShell | kPage);
  static const std::vector<Option> all{kJson,    kFormat,    kOutput,  kVerify,   kEstimate,
                                       kThreads, kMaxMemory, kTimeout, kIdleSeed, kQuiet};
  return all;
}

std::vector<Option> options_of(const Verb& verb, Front front) {
  std::vector<Option> options = verb.options;
  for (const Option& common : common_options())
    if (!has_own_option(verb, common)) options.push_back(common);
  std::erase_if(options, [&](const Option& option) { return (option.fronts & front) == 0; });
  return options;
}

int exit_code(const std::exception& error) {
  if (dynamic_cast<const NoSolution*>(&error) != nullptr) return 1;
  if (dynamic_cast<const BadInput*>(&error) != nullptr) return 2;
  if (dynamic_cast<const OverLimit*>(&error) != nullptr) return 3;
  if (dynamic_cast<const VerifyFailed*>(&error) != nullptr) return 4;
  return dynamic_cast<const Interrupted*>(&error) != nullptr ? 130 : 5;
}

Answers ask_one(const Verb& verb, Request& request) {
  request.require_one_standard_input(verb.options);
  refuse_idle_options(verb, request);
  return request.run.verify ? with_verdicts(verb.answer(request), request) : verb.answer(request);
}

Estimate estimate_of(const Verb& verb, Request& request) {
  request.require_one_standard_input(verb.options);
  refuse_idle_options(verb, request);
  request.run.on_estimate = [](const Estimate& estimate) { throw Estimated(estimate); };
  try {
    verb.answer(request)();
  } catch (const Estimated& stop) {
    return stop.estimate;
  }
  return {"direct"};
}

Answers ask(const Verb& verb, Request& request, int fronts) {
  if (request.has(kMany) && !is_input_itself(verb, request)) return ask_each(verb, request);
  return with_advice_on_input(verb, request, fronts, [&] {
    return request.has(kEstimate) ? only(answer_of(estimate_of(verb, request)))
                                  : ask_one(verb, request);
  });
}

std::exception_ptr print_all(const Verb& verb, const Request& request, const Answers& answers,
                             Format format, std::ostream& out) {
  const bool as_lines = (verb.traits & Verb::kLines) != 0;
  std::vector<render::Picture> pictures;
  std::exception_ptr failure;
  std::chrono::steady_clock::time_point flushed;
  for (bool first = true; !failure; first = false) {
    std::optional<Answer> answer;
    try {
      answer = answers();
    } catch (const SomeUnsolved&) {
      failure = std::current_exception();
    }
    if (!answer) break;
    failure = answer->failure;
    if (failure && format == Format::kText && answer->text && request.evidence != nullptr)
      answer->text(*request.evidence);
    if (failure && (format == Format::kText || (format != Format::kJson && !answer->picture)))
      std::rethrow_exception(failure);
    if (request.before_output) request.before_output();
    if (format == Format::kJson) {
      print_json(*answer, out);
    } else if (format == Format::kText) {
      answer->text(out << (first || as_lines || answer->is_line ? "" : "\n"));
    } else {
      pictures.push_back(answer->picture());
      render::require_drawable(pictures[0].width * std::sqrt(pictures.size()),
                               pictures[0].height * std::sqrt(pictures.size()));
    }
    // A reader should not wait for a full buffer while results are slow to come.
    const auto now = std::chrono::steady_clock::now();
    if (as_lines || request.before_output || now - flushed > std::chrono::milliseconds(20)) {
      out.flush();
      flushed = now;
    }
  }
  if (is_picture(format)) print_picture(render::sheet(std::move(pictures)), format, out);
  return failure;
}

}  // namespace gridtally::verbs
