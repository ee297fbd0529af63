#!/bin/sh
# seal-archive.sh INPUT OUTPUT: remakes Cargo's static library with only the C API left global.
# Otherwise its copy of Rust's runtime collides with that of any other Rust library in the program.
# Set LD, OBJCOPY and AR when cross-compiling.
set -eu
if [ "$(uname)" = Darwin ]; then
  exec cp "$1" "$2" # What follows needs GNU binutils and ELF.
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

sed -n '/^typedef/d; s/^[a-z][^(]*[ *]\([a-z_0-9]*\)(.*/\1/p' \
  "$(dirname "$0")/../include/leapgrid.h" >"$work/exports"
sed 's/^/--require-defined=/' "$work/exports" >"$work/roots"
# Section groups are dissolved, or the final link would drop ours for another library's.
"${LD:-ld}" -r --gc-sections --force-group-allocation "@$work/roots" "$1" -o "$work/leapgrid.o"
"${OBJCOPY:-objcopy}" --keep-global-symbols="$work/exports" --strip-debug \
  --remove-section=.llvmbc --remove-section=.llvmcmd --remove-section=.comment "$work/leapgrid.o"
rm -f "$2"
"${AR:-ar}" rcsD "$2" "$work/leapgrid.o"
