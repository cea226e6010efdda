// The table of all that gridtally does. Help and every front end are made from it.
#pragma once

#include "verbs/answer.hpp"
#include "verbs/request.hpp"

namespace gridtally::verbs {

struct Option {
  std::string_view name;
  std::string_view value;  // its placeholder; empty for a flag
  std::string_view help;
};

struct Verb {
  std::string_view name;
  std::string_view input;  // its placeholder; empty if the verb reads standard input
  std::string_view summary;
  std::string_view example;
  std::vector<Option> options;
  Answers (*answer)(const Request&);
  enum Trait {
    kDraws = 1,    // its answers have pictures
    kLines = 2,    // each answer is a line of a table, and is worth keeping if the run stops
    kEncodes = 4,  // it has the text formats tatham and url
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

// Runs the verb, or with --estimate only predicts it. The request must outlive the answers.
Answers ask(const Verb& verb, Request& request);

// Prints each answer as it comes, with a blank line between texts; pictures make one sheet at the
// end. Returns the failure that the last answer is evidence for, if any.
std::exception_ptr print_all(const Verb& verb, const Request& request, const Answers& answers,
                             Format format, std::ostream& out);

int exit_code(const std::exception& error);
inline constexpr const char* kOutOfMemory = "out of memory; --mod or a smaller board would help";

inline constexpr Option kCheckpoint{"checkpoint", "DIR", "save progress there, and resume from it"};
inline constexpr Option kCheckpointEvery{"checkpoint-every", "SECONDS",
                                         "between saves (default 60)"};
inline constexpr Option kLimit{"limit", "N", "stop after so many"};
inline constexpr Option kWrap{"wrap", "KIND",
                              "cylinder joins left to right, torus top to bottom too"};
inline constexpr Option kMod{"mod", "M", "count modulo M, from 1 to 2^63-1"};
inline constexpr Option kCells{"cells", "CHARS",
                               "the characters that are open cells; all else is wall"};

Family tile_family();
Family light_family();
Family akari_family();
Family spray_family();
Family lightsout_family();
Family judge_family();
Family board_family();

}  // namespace gridtally::verbs
