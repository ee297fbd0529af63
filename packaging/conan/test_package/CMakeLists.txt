cmake_minimum_required(VERSION 3.18)
project(demo LANGUAGES C)

find_package(leapgrid 1 REQUIRED)
add_executable(demo ../../../examples/demo.c)
target_link_libraries(demo PRIVATE leapgrid::leapgrid)
