cmake_minimum_required(VERSION 3.20)
project(gridtally_example LANGUAGES C CXX)

find_package(gridtally REQUIRED)
add_executable(count count.cpp)
target_link_libraries(count PRIVATE gridtally::gridtally)
