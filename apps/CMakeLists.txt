find_package(CLI11 REQUIRED)

add_library(gridtally_cli STATIC cli/arguments.cpp cli/console.cpp cli/program.cpp cli/signals.cpp)
target_link_libraries(gridtally_cli PUBLIC gridtally_internal PRIVATE CLI11::CLI11)

target_compile_options(gridtally_cli PRIVATE -O1)  # CLI11 is slow to optimise, for no gain

add_executable(gridtally_program cli/main.cpp)
set_target_properties(gridtally_program PROPERTIES OUTPUT_NAME gridtally)
target_link_libraries(gridtally_program PRIVATE gridtally_cli)
install(TARGETS gridtally_program)
