// From the command line to a verb and its request.
#pragma once

#include "verbs/verbs.hpp"

namespace gridtally::cli {

struct Command {
  const verbs::Verb* verb = nullptr;
  verbs::Request request;
  // Help or the version, to print in place of running a verb.
  std::string text;
};

// Throws BadInput on wrong usage.
Command parse_arguments(int argc, const char* const* argv);

}  // namespace gridtally::cli
