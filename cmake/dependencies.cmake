include(${CMAKE_CURRENT_LIST_DIR}/gridtallyLinked.cmake)

# These are used as headers alone, so users of the installed library do not need them.
find_package(nlohmann_json REQUIRED)
find_path(HWY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# The names under which the system knows the libraries that are loaded on demand.
foreach(name flint m4ri)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${GRIDTALLY_${name}_LIBRARY} OUTPUT_VARIABLE headers ERROR_QUIET)
  string(REGEX MATCH "SONAME +([^\n]+)" found "${headers}")
  string(TOUPPER ${name} upper)
  list(APPEND GRIDTALLY_SONAMES GRIDTALLY_${upper}_SONAME="${CMAKE_MATCH_1}")
endforeach()
