# How the library's sources are compiled, so that the first build is short.
#
# Most of the time goes to the standard library's templates, which each unit instantiates and
# optimises anew. So a whole part of src is one unit. Larger units would leave cores idle, and take
# over 1.5 GB each.
set(parts "engine/[a-z]+|family/tile/|family/light/|family|dimer|formats|render|solve|verbs")

target_precompile_headers(gridtally PRIVATE <algorithm> <array> <atomic> <chrono> <cmath> <filesystem>
  <functional> <map> <memory> <mutex> <numeric> <optional> <set> <span> <sstream> <variant>
  <fmt/format.h> <fmt/ranges.h> <gmpxx.h>)
set_target_properties(gridtally PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS library_sources)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/src ${source})
  set(unit basis)
  if(name MATCHES "^(${parts})")
    string(MAKE_C_IDENTIFIER ${CMAKE_MATCH_1} unit)
  endif()
  file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target.h")
  if(includes_itself)
    # Unoptimised, g++ 15 rejects vector intrinsics that follow a precompiled header.
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  else()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
  endif()
endforeach()
