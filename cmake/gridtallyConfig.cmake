include(${CMAKE_CURRENT_LIST_DIR}/gridtallyLinked.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/gridtallyTargets.cmake)
