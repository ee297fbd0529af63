# Sourced, in place of common.sh, by the jobs that try other platforms and CPUs.
# shellcheck shell=bash
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# cross_cargo TARGET COMMAND ARGUMENT...: with rustup's target if it is installed.
cross_cargo() (
  local build_std=()
  [[ -d $(rustc --print target-libdir --target "$1") ]] || use_oldest_rust
  [[ -d $(rustc --print target-libdir --target "$1") ]] || build_std=(-Zbuild-std)
  cargo "${@:2}" --quiet --release --locked --target "$1" "${build_std[@]}"
)

# Builds $scratch/golden on the native release library, and keeps what it prints in golden.txt.
run_native_golden() {
  use_installed_leapgrid
  compile cc -std=c99 -O2 c_tests/golden.c -o "$scratch/golden"
  "$scratch/golden" >"$scratch/golden.txt"
}

# matches_golden COMMAND...
matches_golden() {
  "$@" | tr -d '\r' | diff "$scratch/golden.txt" - || fail "another golden hash from: $*"
  echo "$(tail -n 1 "$scratch/golden.txt") from: $*"
}
