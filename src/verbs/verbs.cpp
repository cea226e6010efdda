#include "verbs/verbs.hpp"

namespace gridtally::verbs {
namespace {

// Stops a run at the moment that it knows its cost.
struct Estimated : std::exception {
  explicit Estimated(Estimate value) : estimate(std::move(value)) {}
  Estimate estimate;
};

}  // namespace

const std::vector<Family>& families() {
  static const std::vector<Family> all{tile_family(), light_family(), spray_family(),
                                       judge_family(), board_family()};
  return all;
}

const std::vector<Option>& common_options() {
  static const std::vector<Option> all{
      {"json", "", "print one JSON object for each result"},
      {"format", "NAME", "text (default) or json"},
      {"output", "FILE", "write there, in the format of its extension"},
      {"verify", "", "compute again by an independent route"},
      {"estimate", "", "print the method, time and memory, and stop"},
      {"threads", "N", "default: the cores that the process may use"},
      {"max-memory", "SIZE", "such as 4G; default: most of what the process may use"},
      {"timeout", "SECONDS", "stop with exit code 3 after this long"},
      {"seed", "S", "for anything random"},
      {"quiet", "", "no progress or notes"}};
  return all;
}

Answers ask(const Verb& verb, Request& request) {
  if (!request.has("estimate")) return verb.answer(request);
  request.run.on_estimate = [](const Estimate& estimate) { throw Estimated(estimate); };
  try {
    verb.answer(request)();
  } catch (const Estimated& stop) {
    return only(answer_of(stop.estimate));
  }
  return only(answer_of(Estimate{"direct"}));
}

}  // namespace gridtally::verbs
