include(${CMAKE_CURRENT_LIST_DIR}/gridtallyLinked.cmake)

# These are used as headers alone, so users of the installed library do not need them.
find_package(nlohmann_json REQUIRED)
find_path(HWY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(EIGEN_INCLUDE_DIR Eigen/Core PATH_SUFFIXES eigen3 REQUIRED)
find_path(QD_INCLUDE_DIR qd/dd_real.h REQUIRED)
find_path(CAIRO_INCLUDE_DIR cairo-pdf.h PATH_SUFFIXES cairo REQUIRED)  # loaded when it is wanted
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

include(${CMAKE_CURRENT_LIST_DIR}/cbc_archives.cmake)
