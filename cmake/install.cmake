include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridtally)
install(TARGETS gridtally EXPORT gridtallyTargets)
install(DIRECTORY include/gridtally TYPE INCLUDE)

# The same objects as a shared library, which `-lgridtally` takes. It names its own dependencies.
add_library(gridtally_shared SHARED $<TARGET_OBJECTS:gridtally>)
get_target_property(linked gridtally LINK_LIBRARIES)
target_link_libraries(gridtally_shared PRIVATE ${linked})
target_link_options(gridtally_shared PRIVATE
  "$<$<PLATFORM_ID:Linux>:LINKER:--no-undefined,--exclude-libs,ALL>")
set_target_properties(gridtally_shared PROPERTIES OUTPUT_NAME gridtally VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
install(TARGETS gridtally_shared)
file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/gridtally.pc.in gridtally.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gridtally.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(EXPORT gridtallyTargets NAMESPACE gridtally:: DESTINATION ${package_dir})
write_basic_package_version_file(gridtallyConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/gridtallyConfig.cmake cmake/gridtallyLinked.cmake
  ${PROJECT_BINARY_DIR}/gridtallyConfigVersion.cmake DESTINATION ${package_dir})
install(FILES README.md TYPE DOC COMPONENT program)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
