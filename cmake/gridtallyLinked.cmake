# The libraries that gridtally links, for its own build and for find_package(gridtally).
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(pugixml REQUIRED)
find_package(Iconv REQUIRED)

# For a library without a CMake package: makes gridtally::NAME from a header and library names.
function(gridtally_import name header)
  if(TARGET gridtally::${name})
    return()
  endif()
  add_library(gridtally::${name} INTERFACE IMPORTED)
  foreach(library IN LISTS ARGN)
    find_library(GRIDTALLY_${library}_LIBRARY ${library} REQUIRED)
    target_link_libraries(gridtally::${name} INTERFACE ${GRIDTALLY_${library}_LIBRARY})
  endforeach()
  # Beside the library first: conda's must not be paired with the system's headers.
  get_filename_component(folder ${GRIDTALLY_${ARGV2}_LIBRARY} DIRECTORY)
  find_path(GRIDTALLY_${name}_INCLUDE ${header} HINTS ${folder}/../include
    PATH_SUFFIXES coin coin-or REQUIRED)
  target_include_directories(gridtally::${name} INTERFACE ${GRIDTALLY_${name}_INCLUDE})
endfunction()

gridtally_import(gmp gmpxx.h gmpxx gmp)
gridtally_import(flint flint/flint.h flint)
gridtally_import(cbc CbcModel.hpp Cbc Cgl OsiClp Clp Osi CoinUtils)
gridtally_import(cadical cadical.hpp cadical)
gridtally_import(isl isl/set.h isl)
