cmake_minimum_required(VERSION 3.20)
project(gridtally VERSION 0.2.0 DESCRIPTION "Exact combinatorics on grids" LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Sources are compiled in large units; see cmake/units.cmake. CI builds so, and users get the same.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
option(GRIDTALLY_TESTS "Build the tests, and offer the benchmark baselines" OFF)
option(GRIDTALLY_WERROR "Treat compiler warnings as errors" OFF)
option(GRIDTALLY_FUZZ "Build the fuzz target, with ASan and UBSan (needs Clang)" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # the library may end up in a shared object
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)  # for libraries outside the system's folders, as in conda
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
include(GNUInstallDirs)
include(cmake/dependencies.cmake)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${GRIDTALLY_WERROR}>:-Werror>)
add_compile_options(-fno-semantic-interposition)
# g++ 12 warns falsely about adding strings.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow>)
if(GRIDTALLY_FUZZ)
  add_compile_options(-g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

# Makes a source that holds the files of a folder.
function(embed_folder source folder header function)
  file(GLOB files LIST_DIRECTORIES false CONFIGURE_DEPENDS ${folder}/*)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(OUTPUT ${source} DEPENDS ${files} ${script}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${folder} -DHEADER=${header}
      -DFUNCTION=${function} -DOUTPUT=${source} -P ${script})
endfunction()

embed_folder(templates.cpp templates/package verbs/judge/templates.hpp
  gridtally::verbs::package_templates)
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(gridtally STATIC ${library_sources} templates.cpp)
add_library(gridtally::gridtally ALIAS gridtally)
target_compile_features(gridtally PUBLIC cxx_std_20)
# Pairs of doubles, and the products of modes, need each product rounded just where the code says.
target_compile_options(gridtally PRIVATE -ffp-contract=off)
include(cmake/units.cmake)
target_include_directories(gridtally
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_include_directories(gridtally SYSTEM PRIVATE ${HWY_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR}
  ${EIGEN_INCLUDE_DIR} ${QD_INCLUDE_DIR} ${CAIRO_INCLUDE_DIR})
target_compile_definitions(gridtally PRIVATE GRIDTALLY_VERSION="${PROJECT_VERSION}")
target_link_libraries(gridtally
  PUBLIC gridtally::gmp
  PRIVATE gridtally::flint gridtally::cbc gridtally::cadical gridtally::isl TBB::tbb fmt::fmt PNG::PNG ZLIB::ZLIB pugixml::pugixml
    Iconv::Iconv ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# For the programs and tests, which may use the headers under src/.
add_library(gridtally_internal INTERFACE)
target_include_directories(gridtally_internal INTERFACE src apps)
target_link_libraries(gridtally_internal INTERFACE gridtally fmt::fmt)

if(SKBUILD OR (GRIDTALLY_TESTS AND NOT CMAKE_CROSSCOMPILING))
  add_subdirectory(python)
endif()
# A wheel holds the program too, where its libraries are found.
find_package(CLI11 QUIET)
find_path(HTTPLIB_INCLUDE_DIR httplib.h)
find_path(MINIZIP_INCLUDE_DIR minizip/zip.h)
if(NOT SKBUILD OR (CLI11_FOUND AND HTTPLIB_INCLUDE_DIR AND MINIZIP_INCLUDE_DIR))
  add_subdirectory(apps)
endif()
if(NOT SKBUILD)
  include(cmake/install.cmake)
  include(cmake/debian.cmake)
endif()

if(GRIDTALLY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
if(GRIDTALLY_FUZZ)
  add_executable(fuzz_readers tests/fuzz/readers.cpp)
  target_link_libraries(fuzz_readers PRIVATE gridtally_internal -fsanitize=fuzzer)
endif()
