file(GLOB page CONFIGURE_DEPENDS page/*)
set(embed ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
add_custom_command(OUTPUT assets.cpp DEPENDS ${page} ${embed}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/page -DOUTPUT=assets.cpp -P ${embed})

add_library(gridtally_serve STATIC paste.cpp question.cpp server.cpp assets.cpp)
target_link_libraries(gridtally_serve PUBLIC gridtally_internal PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(gridtally_serve PRIVATE -O1)

# Debian compiles cpp-httplib into a library, whose flags change its types. Elsewhere it is a header.
find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)
target_include_directories(gridtally_serve SYSTEM PRIVATE ${HTTPLIB_INCLUDE_DIR})
find_library(GRIDTALLY_httplib_LIBRARY cpp-httplib PATHS ${HTTPLIB_INCLUDE_DIR}/../lib
  PATH_SUFFIXES ${CMAKE_LIBRARY_ARCHITECTURE} NO_DEFAULT_PATH)
if(GRIDTALLY_httplib_LIBRARY)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(HTTPLIB REQUIRED cpp-httplib)
  gridtally_soname(httplib soname)
  target_compile_options(gridtally_serve PRIVATE ${HTTPLIB_CFLAGS_OTHER})
  target_compile_definitions(gridtally_serve PRIVATE GRIDTALLY_HTTPLIB_SONAME="${soname}")
  target_link_libraries(gridtally_serve PRIVATE
    "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:LOADS_ON_DEMAND>>>:${GRIDTALLY_httplib_LIBRARY}>")
endif()
