find_package(CLI11 REQUIRED)

add_library(gridtally_cli STATIC cli/arguments.cpp cli/console.cpp cli/program.cpp cli/signals.cpp)
target_link_libraries(gridtally_cli PUBLIC gridtally_internal PRIVATE CLI11::CLI11)

target_compile_options(gridtally_cli PRIVATE -O1)  # CLI11 is slow to optimise, for no gain

add_executable(gridtally_program cli/main.cpp)
set_target_properties(gridtally_program PROPERTIES OUTPUT_NAME gridtally)
target_link_libraries(gridtally_program PRIVATE gridtally_cli)
install(TARGETS gridtally_program)

# Loading CBC and LAPACK takes longer than many answers do, so their archives are used if they exist.
set(archives gridtally_cli gridtally)
foreach(name Cbc Cgl OsiClp Clp Osi CoinUtils lapack blas gfortran quadmath bz2 z)
  find_file(GRIDTALLY_${name}_ARCHIVE lib${name}.a PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES} NO_DEFAULT_PATH)
  list(APPEND archives ${GRIDTALLY_${name}_ARCHIVE})
endforeach()
if(NOT archives MATCHES NOTFOUND AND GRIDTALLY_Cbc_LIBRARY MATCHES "^/usr/lib")
  list(JOIN archives "," group)
  string(REPLACE "gridtally_cli,gridtally," "$<TARGET_FILE:gridtally_cli>,$<TARGET_FILE:gridtally>," group "${group}")
  set_property(TARGET gridtally_program PROPERTY LINK_LIBRARIES "-Wl,--as-needed,--gc-sections,${group}" gridtally_cli)
  # FLINT and M4RI have no archives, so they are left unlinked, and src/run/library.hpp loads them.
  foreach(name flint m4ri)
    set_target_properties(gridtally::${name} PROPERTIES INTERFACE_LINK_LIBRARIES
      "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:LOADS_ON_DEMAND>>>:${GRIDTALLY_${name}_LIBRARY}>")
  endforeach()
  set_target_properties(gridtally_program PROPERTIES LOADS_ON_DEMAND ON)
  target_link_options(gridtally_program PRIVATE -Wl,-z,lazy,--export-dynamic,--unresolved-symbols=ignore-in-object-files)
endif()


find_package(MPI QUIET COMPONENTS C)
if(MPI_FOUND)
  add_executable(gridtally-mpi mpi/main.cpp)
  target_link_libraries(gridtally-mpi PRIVATE gridtally_cli MPI::MPI_C)
  install(TARGETS gridtally-mpi)
endif()
