embed_folder(assets.cpp page serve/assets.hpp gridtally::serve::assets)

# The module that `serve` loads. http.hpp says why.
add_library(gridtally_http MODULE http.cpp assets.cpp)
set_target_properties(gridtally_http PROPERTIES PREFIX "" OUTPUT_NAME gridtally-http
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} CXX_VISIBILITY_PRESET hidden)
target_include_directories(gridtally_http PRIVATE ..)
target_link_libraries(gridtally_http PRIVATE fmt::fmt)
target_compile_options(gridtally_http PRIVATE -O1)
target_link_options(gridtally_http PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--no-undefined>)
install(TARGETS gridtally_http DESTINATION ${module_folder} COMPONENT program)

# Debian compiles cpp-httplib into a library, whose flags change its types. Elsewhere it is a header.
find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)
target_include_directories(gridtally_http SYSTEM PRIVATE ${HTTPLIB_INCLUDE_DIR})
find_library(GRIDTALLY_httplib_LIBRARY cpp-httplib PATHS ${HTTPLIB_INCLUDE_DIR}/../lib
  PATH_SUFFIXES ${CMAKE_LIBRARY_ARCHITECTURE} NO_DEFAULT_PATH)
if(GRIDTALLY_httplib_LIBRARY)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(HTTPLIB REQUIRED cpp-httplib)
  target_compile_options(gridtally_http PRIVATE ${HTTPLIB_CFLAGS_OTHER})
  target_link_libraries(gridtally_http PRIVATE ${GRIDTALLY_httplib_LIBRARY})
endif()

add_library(gridtally_serve STATIC paste.cpp question.cpp server.cpp supply.cpp table.cpp)
target_link_libraries(gridtally_serve PUBLIC gridtally_internal PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(gridtally_serve PRIVATE -O1)
file(RELATIVE_PATH modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/gridtally)
set_source_files_properties(server.cpp PROPERTIES COMPILE_DEFINITIONS
  "GRIDTALLY_HTTP_MODULE=\"$<TARGET_FILE_NAME:gridtally_http>\";GRIDTALLY_MODULE_FOLDER=\"${modules}\"")
