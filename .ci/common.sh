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
