#include "cli/program.hpp"
#include "serve/server.hpp"

int main(int argc, char** argv) {
  return gridtally::cli::run_program(argc, argv, {.serve = &gridtally::serve::verb()});
}
