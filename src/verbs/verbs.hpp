// The table of all that gridtally does. Help and every front end are made from it.
#pragma once

#include "verbs/answer.hpp"
#include "verbs/request.hpp"

namespace gridtally::verbs {

struct Verb {
  std::string_view name;
  std::string_view input;  // its placeholder; empty if the verb reads standard input
  std::string_view summary;
  std::string_view example;     // for the shell, in its own words
  std::vector<Option> options;  // its own; one of these hides a common one of the same name
  Answers (*answer)(const Request&);
  enum Trait {
    kDraws = 1,        // its answers have pictures
    kLines = 2,        // each answer is a line of a table, and is worth keeping if the run stops
    kChecks = 4,       // it prints nothing if its input is sound
    kSeedIsExtra = 8,  // without a seed it draws none, and always gives the same answer
    kKeepsBest = 16,   // at the deadline, it gives the best that it has found
  };
  int traits = 0;
};

struct Family {
  std::string_view name;
  std::string_view summary;
  std::vector<Verb> verbs;
};

const std::vector<Family>& families();
// Throws BadInput if there is none.
const Verb& verb_named(std::string_view family, std::string_view name);
// The options that every verb takes.
const std::vector<Option>& common_options();
// The verb's own options and then the common ones, as far as the front end has them.
std::vector<Option> options_of(const Verb& verb, Front front);

// Runs the verb, on each board if the request is for several, or only predicts it if the request is
// for an estimate. The request must outlive the answers. Advice names only options that all of
// `fronts` have.
Answers ask(const Verb& verb, Request& request, int fronts = kShell);
// Its parts, for one input.
Answers ask_one(const Verb& verb, Request& request);
Estimate estimate_of(const Verb& verb, Request& request);

// Prints each answer as it comes, with a blank line between texts; pictures make one sheet at the
// end. Returns the failure that the last answer is evidence for, if any, or that some of several
// boards had no solution.
std::exception_ptr print_all(const Verb& verb, const Request& request, const Answers& answers,
                             Format format, std::ostream& out);

int exit_code(const std::exception& error);
inline constexpr std::string_view kNotVerified =
    "not verified: there is no second route that would finish";
inline constexpr const char* kOutOfMemory =
    "out of memory; a modulus or a smaller board would help";

Family tile_family();
Family light_family();
Family path_family();
Family array_family();
Family akari_family();
Family spray_family();
Family lightsout_family();
Family cover_family();
Family judge_family();
Family board_family();

}  // namespace gridtally::verbs
