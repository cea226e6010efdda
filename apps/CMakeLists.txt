find_package(CLI11 REQUIRED)
find_path(MINIZIP_INCLUDE_DIR minizip/zip.h REQUIRED)
find_library(MINIZIP_LIBRARY NAMES libminizip.a minizip REQUIRED)  # an archive costs no time to load

add_library(gridtally_cli STATIC cli/arguments.cpp cli/console.cpp cli/folder.cpp
  cli/memory_watch.cpp cli/mistakes.cpp cli/program.cpp cli/signals.cpp)
target_link_libraries(gridtally_cli PUBLIC gridtally_internal PRIVATE CLI11::CLI11 ${MINIZIP_LIBRARY} ZLIB::ZLIB)
target_include_directories(gridtally_cli SYSTEM PRIVATE ${MINIZIP_INCLUDE_DIR})
target_compile_options(gridtally_cli PRIVATE -O1)  # CLI11 is slow to optimise, for no gain

if(SKBUILD)
  set(CMAKE_INSTALL_BINDIR gridtally/bin)
  set(module_folder ${CMAKE_INSTALL_BINDIR})
else()
  set(module_folder ${CMAKE_INSTALL_LIBDIR}/gridtally)
endif()
add_subdirectory(serve)

add_executable(gridtally_program cli/main.cpp)
set_target_properties(gridtally_program PROPERTIES OUTPUT_NAME gridtally)
target_link_libraries(gridtally_program PRIVATE gridtally_serve gridtally_cli)
add_dependencies(gridtally_program gridtally_http)
target_link_options(gridtally_program PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--as-needed,--gc-sections>")
install(TARGETS gridtally_program DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT program)
if(SKBUILD)
  return()
endif()

add_executable(gridtally_manual manual/main.cpp)
target_link_libraries(gridtally_manual PRIVATE gridtally_serve gridtally_cli)
set(man_page ${CMAKE_CURRENT_BINARY_DIR}/gridtally.1)
set(completion ${CMAKE_CURRENT_BINARY_DIR}/gridtally.bash)
add_custom_command(OUTPUT ${man_page}.gz ${completion} DEPENDS gridtally_manual
  COMMAND gridtally_manual ${man_page} ${completion}
  COMMAND gzip -9nf ${man_page})
add_custom_target(gridtally_help ALL DEPENDS ${man_page}.gz ${completion})
install(FILES ${man_page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
install(FILES ${completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
  RENAME gridtally COMPONENT program)

find_package(MPI QUIET COMPONENTS C)
if(MPI_FOUND)
  add_executable(gridtally-mpi mpi/main.cpp)
  target_link_libraries(gridtally-mpi PRIVATE gridtally_cli MPI::MPI_C)
  install(TARGETS gridtally-mpi COMPONENT mpi)
endif()
