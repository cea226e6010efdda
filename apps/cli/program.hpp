#pragma once

namespace gridtally::cli {

// The whole command line. Returns the exit code.
int run_program(int argc, const char* const* argv);

}  // namespace gridtally::cli
