find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
# Debian's pytest belongs to Debian's Python, which need not be first on the path.
find_program(GRIDTALLY_PYTEST NAMES pytest-3 pytest REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(gridtally_tests main.cpp ${test_sources})
target_include_directories(gridtally_tests PRIVATE .)
target_link_libraries(gridtally_tests PRIVATE gridtally_internal GTest::gtest rapidcheck)
target_compile_options(gridtally_tests PRIVATE -O0)  # the time is in the library
target_precompile_headers(gridtally_tests PRIVATE <gtest/gtest.h> <rapidcheck/gtest.h> <gmpxx.h>)

include(GoogleTest)
gtest_discover_tests(gridtally_tests)

# This one sees the public headers alone.
add_executable(gridtally_released released/program.cpp)
target_link_libraries(gridtally_released PRIVATE gridtally::gridtally GTest::gtest_main)
target_compile_options(gridtally_released PRIVATE -O0)
gtest_discover_tests(gridtally_released)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND ${GRIDTALLY_PYTEST} -q --tb=short -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT GRIDTALLY_BUILD=${PROJECT_BINARY_DIR}
    COST 10)  # these start first, so that the short ones keep both cores busy to the end
endforeach()
