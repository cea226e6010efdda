include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridtally)
install(TARGETS gridtally EXPORT gridtallyTargets)
install(DIRECTORY include/gridtally TYPE INCLUDE)
install(EXPORT gridtallyTargets NAMESPACE gridtally:: DESTINATION ${package_dir})
write_basic_package_version_file(gridtallyConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/gridtallyConfig.cmake cmake/gridtallyLinked.cmake
  ${PROJECT_BINARY_DIR}/gridtallyConfigVersion.cmake DESTINATION ${package_dir})
install(FILES README.md TYPE DOC COMPONENT program)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
