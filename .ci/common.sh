# Sourced by every job. It moves to the project's root, gives the job an empty folder outside the
# checkout in $scratch, and installs tools on demand. Two jobs may run at once, hence the locks.
# shellcheck shell=bash
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$root"
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}
cache=${LEAPGRID_CI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/leapgrid-ci}
mkdir -p "$cache"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
strict=(-Wall -Wextra -Werror)

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# locked NAME COMMAND...: one job at a time for each name.
locked() { { flock 9 && "${@:2}" 9>&-; } 9>"$cache/$1.lock"; }

as_root() { if ((EUID)); then sudo "$@"; else "$@"; fi; }

# need_debs PACKAGE...
need_debs() {
  (($(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed) == $#)) ||
    locked dpkg install_debs "$@"
}

install_debs() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  local install=(install --no-install-recommends -o Dpkg::Options::=--force-unsafe-io "$@")
  as_root "${apt[@]}" "${install[@]}" &>/dev/null ||
    { as_root "${apt[@]}" update && as_root "${apt[@]}" "${install[@]}" >/dev/null; }
}

# need_conda NAME PACKAGE...: conda-forge's packages, in $cache/NAME.
need_conda() { locked conda install_conda "$cache/$1" "${@:2}"; }

install_conda() {
  [[ -e $1/.installed ]] && return
  command -v micromamba >/dev/null || fail "needs micromamba on the PATH, to install ${*:2}"
  rm -rf "$1"
  micromamba create --quiet --yes --prefix "$1" --override-channels -c conda-forge "${@:2}" &&
    touch "$1/.installed"
}

# new_venv FOLDER
new_venv() {
  python3 -c 'import ensurepip' 2>/dev/null || need_debs python3-venv
  python3 -m venv "$1"
}

# need_pips NAME PACKAGE...: PyPI's packages, in the environment $cache/NAME.
need_pips() { locked "pip-$1" install_pips "$cache/$1" "${@:2}"; }

install_pips() {
  [[ -x $1/bin/pip ]] || new_venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

# Puts the oldest Rust that leapgrid supports on the PATH. It has the standard library's source,
# for sanitizers and for targets that come without a built one.
use_oldest_rust() {
  local targets=(aarch64-unknown-linux-gnu wasm32-unknown-unknown x86_64-pc-windows-msvc aarch64-apple-darwin)
  local packages=(rust rust-src "${targets[@]/#/rust-std-}")
  need_conda rust "${packages[@]/%/=1.94.0}"
  export PATH=$cache/rust/bin:$PATH RUSTC_BOOTSTRAP=1
}

# Installs the release build in $prefix, where pkg-config, CMake and the loader then find it.
use_installed_leapgrid() {
  need_debs pkgconf
  prefix=$scratch/prefix
  make --silent install PREFIX="$prefix" LDCONFIG=true
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig CMAKE_PREFIX_PATH=$prefix LD_LIBRARY_PATH=$prefix/lib
}

# compile COMPILER ARGUMENT...: builds a program strictly, with the flags that pkg-config gives.
compile() {
  local flags
  read -ra flags <<<"$(pkg-config --cflags --libs leapgrid)"
  "$@" "${strict[@]}" -pedantic "${flags[@]}"
}

# build_program SOURCE FOLDER LINK_ARGUMENT...: makes $scratch/program on the library in the folder,
# with $sanitizer if that is set.
build_program() {
  cc -std=c99 -g -O1 "${strict[@]}" -Iinclude -c "$1" -o "$scratch/program.o" ${sanitizer:+"-fsanitize=$sanitizer"}
  cc "$scratch/program.o" -o "$scratch/program" "${@:3}" -L"$2" -Wl,-rpath,"$2" -lleapgrid -pthread
}

# code_block FILE LANGUAGE: the first such block of a Markdown file.
code_block() {
  awk -v fence='```'"$2" 'inside && /^```/ { exit } inside; $0 == fence { inside = 1 }
    END { exit !inside }' "$root/$1" || fail "$1 has no $2 block"
}

# prints PATTERN COMMAND...: the command succeeds, and the pattern is in its output.
prints() {
  local output
  output=$("${@:2}") || fail "failed: ${*:2}"$'\n'"$output"
  [[ $output == *$1* ]] || fail "no '$1' from ${*:2}:"$'\n'"$output"
}

# What `make demo` and the examples in other languages must print.
runs_demo() { prints "in 15 moves*100*at cost 12" "$@"; }
runs_three_jobs() { prints "captures: 15 moves*tour: 64 squares*journey: cost 9" "$@"; }

# use_cheap_builds FOLDER OPT_LEVEL: for jobs that test how it builds or runs, and not how fast.
use_cheap_builds() {
  export CARGO_TARGET_DIR=$CARGO_TARGET_DIR/$1 CARGO_PROFILE_RELEASE_OPT_LEVEL=$2
  (($2)) || export CARGO_PROFILE_RELEASE_LTO=off
}

# use_unoptimised_builds FOLDER: for jobs that test a build system. They share what Cargo has
# compiled but replace each other's libraries, so only one at a time has the folder.
use_unoptimised_builds() {
  use_cheap_builds "$1" 0
  mkdir -p "$CARGO_TARGET_DIR"
  exec 8>"$CARGO_TARGET_DIR/job.lock"
  flock 8
}

# build_user FOLDER CMAKE_ARGUMENT...: configures and builds the project in packaging/tests.
build_user() { configure_user "$@" && cmake --build "$1"; }

configure_user() { cmake --log-level=WARNING -S "$root/packaging/tests" -B "$@" >/dev/null; }

# has_licences FOLDER: ours, and the library's notices.
has_licences() {
  local file
  for file in "$root"/LICENSE-*; do
    cmp "$file" "$1/${file##*/}" || fail "$1 lacks ${file##*/}"
  done
}

# is_sealed ARCHIVE: its global symbols are the header's functions. It may be ELF or Mach-O.
is_sealed() {
  diff <(sed -n 's/^[a-z][^(]*[ *]\([a-z_0-9]*\)(.*/\1/p' <(grep -v ^typedef "$root/include/leapgrid.h") | sort) \
    <(${NM:-nm} -g --defined-only "$1" | awk 'NF == 3 { sub(/^_/, "", $3); print $3 }' | sort) ||
    fail "$1 is not sealed"
}
