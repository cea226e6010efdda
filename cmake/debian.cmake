# `cpack` in the build folder makes a Debian package of the program and its manuals.
find_program(GRIDTALLY_DPKG_QUERY dpkg-query)
if(NOT GRIDTALLY_DPKG_QUERY)
  return()
endif()

# The notices of the libraries that the program holds. Those that it loads bring their own.
file(STRINGS scripts/held-packages.txt held REGEX "^[a-z]")
foreach(package IN LISTS held)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
    RENAME ${package} COMPONENT program OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} gridtally program /)
set(CPACK_PACKAGE_CONTACT "The gridtally contributors")
set(CPACK_PACKAGE_DESCRIPTION "Counts, finds and draws domino and polyomino tilings, placements of
lamps, plans of sprayers, paths, arrays, and solutions of Akari and Lights Out.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libcairo2)  # which is loaded only for a picture
include(CPack)
