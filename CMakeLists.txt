# For FetchContent and add_subdirectory: builds the library with Cargo, and defines the targets that
# find_package(leapgrid) does, leapgrid::leapgrid and leapgrid::leapgrid_static.
cmake_minimum_required(VERSION 3.18)
project(leapgrid LANGUAGES C)

find_program(LEAPGRID_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" REQUIRED
  NO_CMAKE_FIND_ROOT_PATH)
set(LEAPGRID_RUST_TARGET "" CACHE STRING "Rust target triple; empty for Cargo's host")
set(LEAPGRID_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

set(cargo_build "${LEAPGRID_CARGO}" build --release --locked --package leapgrid
  --target-dir "${LEAPGRID_CARGO_TARGET_DIR}")
set(built "${LEAPGRID_CARGO_TARGET_DIR}/release")
if(LEAPGRID_RUST_TARGET)
  list(APPEND cargo_build --target "${LEAPGRID_RUST_TARGET}")
  set(built "${LEAPGRID_CARGO_TARGET_DIR}/${LEAPGRID_RUST_TARGET}/release")
  if(NOT MSVC AND NOT EMSCRIPTEN)
    list(APPEND cargo_build --config "target.${LEAPGRID_RUST_TARGET}.linker='${CMAKE_C_COMPILER}'")
  endif()
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Set LEAPGRID_RUST_TARGET to the Rust triple that you are compiling for")
endif()

add_library(leapgrid::leapgrid SHARED IMPORTED GLOBAL)
add_library(leapgrid::leapgrid_static STATIC IMPORTED GLOBAL)
set(static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}leapgrid${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(import_library "")
if(WIN32)
  set(shared "${built}/leapgrid.dll")
  set(import_library "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}leapgrid.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
  set_property(TARGET leapgrid::leapgrid PROPERTY IMPORTED_IMPLIB "${import_library}")
  set(system_libraries ntdll userenv ws2_32 dbghelp)
else()
  set(shared "${built}/libleapgrid${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(system_libraries ${CMAKE_DL_LIBS} m)
  if(NOT ANDROID)
    list(APPEND system_libraries pthread)
  endif()
endif()

# Always run: Cargo knows what is out of date.
add_custom_target(leapgrid_cargo
  COMMAND ${cargo_build}
  BYPRODUCTS "${shared}" "${static}" ${import_library}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
add_dependencies(leapgrid::leapgrid leapgrid_cargo)
add_dependencies(leapgrid::leapgrid_static leapgrid_cargo)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(sealed "${PROJECT_BINARY_DIR}/libleapgrid.a")
  add_custom_command(OUTPUT "${sealed}"
    COMMAND "${CMAKE_COMMAND}" -E env "LD=${CMAKE_LINKER}" "OBJCOPY=${CMAKE_OBJCOPY}" "AR=${CMAKE_AR}"
      sh "${PROJECT_SOURCE_DIR}/packaging/seal-archive.sh" "${static}" "${sealed}"
    DEPENDS leapgrid_cargo "${static}" VERBATIM)
  add_custom_target(leapgrid_seal DEPENDS "${sealed}")
  add_dependencies(leapgrid::leapgrid_static leapgrid_seal)
  set(static "${sealed}")
endif()

set_target_properties(leapgrid::leapgrid PROPERTIES
  IMPORTED_LOCATION "${shared}"
  INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include")
set_target_properties(leapgrid::leapgrid_static PROPERTIES
  IMPORTED_LOCATION "${static}"
  INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include"
  INTERFACE_LINK_LIBRARIES "${system_libraries}")
