# For FetchContent, add_subdirectory and package managers: builds the library with Cargo, and defines
# the targets that find_package(leapgrid) does, leapgrid::leapgrid and leapgrid::leapgrid_static.
cmake_minimum_required(VERSION 3.18)
file(STRINGS Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(leapgrid VERSION ${version} LANGUAGES C)

include(packaging/cmake/cargo.cmake)
include(packaging/cmake/platform.cmake)

# Each kind has a Cargo run of its own, since not every platform can link a shared library.
add_library(leapgrid::leapgrid_static STATIC IMPORTED GLOBAL)
set(static "${PROJECT_BINARY_DIR}/${static_name}")
add_custom_target(leapgrid_static_build
  COMMAND ${cargo_build} --crate-type staticlib
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${cargo_output}/${static_name}" "${static}.unsealed"
  BYPRODUCTS "${static}.unsealed"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
add_custom_command(OUTPUT "${static}"
  COMMAND ${seal_archive} "${static}.unsealed" "${static}"
  DEPENDS leapgrid_static_build "${static}.unsealed" VERBATIM)
add_custom_target(leapgrid_static_seal DEPENDS "${static}")
add_dependencies(leapgrid::leapgrid_static leapgrid_static_seal)
set_target_properties(leapgrid::leapgrid_static PROPERTIES
  IMPORTED_LOCATION "${static}"
  INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include"
  INTERFACE_LINK_LIBRARIES "${static_link_flags}")

if(has_shared_libraries)
  # The copy bears the name that programs load it by, so that installing it needs no links.
  add_library(leapgrid::leapgrid SHARED IMPORTED GLOBAL)
  set(shared "${PROJECT_BINARY_DIR}/${loaded_name}")
  set(shared_files "${shared}")
  set(copy COMMAND "${CMAKE_COMMAND}" -E copy_if_different)
  set(copies ${copy} "${cargo_output}/${shared_name}" "${shared}")
  if(import_name)
    set(import_library "${PROJECT_BINARY_DIR}/${import_name}")
    list(APPEND shared_files "${import_library}")
    list(APPEND copies ${copy} "${cargo_output}/${import_name}" "${import_library}")
    set_property(TARGET leapgrid::leapgrid PROPERTY IMPORTED_IMPLIB "${import_library}")
  endif()
  add_custom_target(leapgrid_shared_build
    COMMAND ${cargo_build} --crate-type cdylib ${cargo_linker} ${copies}
    BYPRODUCTS ${shared_files}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
  add_dependencies(leapgrid::leapgrid leapgrid_shared_build)
  set_target_properties(leapgrid::leapgrid PROPERTIES
    IMPORTED_LOCATION "${shared}"
    IMPORTED_SONAME "${soname}"
    INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include")
else()
  add_library(leapgrid::leapgrid ALIAS leapgrid::leapgrid_static)
endif()

file(GLOB licenses "${PROJECT_SOURCE_DIR}/LICENSE-*")
set(leapgrid_LICENSES "${licenses}" CACHE INTERNAL "The files to ship with the library")

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  include(packaging/cmake/install.cmake)
endif()
