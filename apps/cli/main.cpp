#include "cli/program.hpp"

int main(int argc, char** argv) { return gridtally::cli::run_program(argc, argv); }
