# An overlay port that builds the clone that it lies in. Cargo must be installed. To cross-compile, set
# LEAPGRID_RUST_TARGET in the triplet.
get_filename_component(SOURCE_PATH "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

# Cargo always makes a release build, and a C library serves debug builds as well.
set(VCPKG_BUILD_TYPE release)
set(VCPKG_POLICY_MISMATCHED_NUMBER_OF_BINARIES enabled)

# vcpkg names the system even in a native build, which CMake takes for cross-compiling.
if(NOT LEAPGRID_RUST_TARGET AND NOT VCPKG_CROSSCOMPILING)
  set(native -DCMAKE_CROSSCOMPILING=OFF)
endif()
vcpkg_cmake_configure(SOURCE_PATH "${SOURCE_PATH}" OPTIONS ${native}
  "-DLEAPGRID_RUST_TARGET=${LEAPGRID_RUST_TARGET}"
  -DLEAPGRID_INSTALL_CMAKEDIR=share/leapgrid
  -DCMAKE_INSTALL_DOCDIR=share/leapgrid)
vcpkg_cmake_install()
vcpkg_fixup_pkgconfig()
vcpkg_replace_string("${CURRENT_PACKAGES_DIR}/share/leapgrid/leapgrid-config.cmake" "${CURRENT_PACKAGES_DIR}" "")

file(INSTALL "${CMAKE_CURRENT_LIST_DIR}/usage" DESTINATION "${CURRENT_PACKAGES_DIR}/share/leapgrid")
file(GLOB licenses "${SOURCE_PATH}/LICENSE-*")
vcpkg_install_copyright(FILE_LIST ${licenses})
