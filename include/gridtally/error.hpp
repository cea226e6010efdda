// Everything the library throws on purpose. The library neither prints nor exits.
#pragma once

#include <stdexcept>

namespace gridtally {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What was asked for does not exist. The message gives the reason.
struct NoSolution : Error {
  using Error::Error;
};

/// Malformed input, or options that do not go together.
struct BadInput : Error {
  using Error::Error;
};

/// Over a limit of size, memory or time. The message names it, and what would help.
struct OverLimit : Error {
  using Error::Error;
};

/// Two independent routes disagreed. This is a fault in gridtally or in the machine.
struct VerifyFailed : Error {
  using Error::Error;
};

/// A file could not be written.
struct OutputError : Error {
  using Error::Error;
};

/// `Run::cancel` was set.
struct Interrupted : Error {
  Interrupted() : Error("interrupted") {}
};

}  // namespace gridtally
