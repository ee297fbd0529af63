#!/bin/sh
# seal-archive.sh INPUT OUTPUT: remakes Cargo's static library with only the C API left global.
# Otherwise its copy of Rust's runtime collides with that of any other Rust library in the program.
# When cross-compiling set CC and AR, and for ELF also OBJCOPY; for ELF, LD may stand in for CC.
# shellcheck disable=SC2086 # CC and LD may carry arguments.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

sed -n '/^typedef/d; s/^[a-z][^(]*[ *]\([a-z_0-9]*\)(.*/\1/p' \
  "$(dirname "$0")/../include/leapgrid.h" >"$work/exports"

# Only options that GNU's tools and LLVM's share.
seal_elf() {
  { echo --gc-sections && sed 's/^/--undefined=/' "$work/exports"; } >"$work/options"
  if [ "${LD:-}" ]; then
    $LD -r "@$work/options" "$1" -o "$work/leapgrid.o"
  else
    ${CC:-cc} -r -nostdlib -Wl,--build-id=none "-Wl,@$work/options" "$1" -o "$work/leapgrid.o"
  fi
  # Section groups are dissolved, or the final link would drop ours for another library's.
  "${OBJCOPY:-objcopy}" --keep-global-symbols="$work/exports" --strip-debug --remove-section=.group \
    --remove-section=.llvmbc --remove-section=.llvmcmd --remove-section=.comment "$work/leapgrid.o"
}

# Apple's linker makes local whatever a partial link does not export.
seal_mach_o() {
  sed 's/^/_/' "$work/exports" >"$work/symbols"
  roots=$(sed 's/^/-Wl,-u,/' "$work/symbols")
  ${CC:-cc} -r -nostdlib -Wl,-S "-Wl,-exported_symbols_list,$work/symbols" $roots "$1" -o "$work/leapgrid.o"
}

case $(${CC:-cc} -dumpmachine) in
*-apple-* | *-darwin*) seal=seal_mach_o flags=rcs ;;
*) seal=seal_elf flags=rcsD ;;
esac
"$seal" "$1"
rm -f "$2"
ZERO_AR_DATE=1 "${AR:-ar}" "$flags" "$2" "$work/leapgrid.o"
