#!/bin/sh
# abi.sh list HEADER             prints the ABI, a fact on each line
# abi.sh check HEADER BASELINE   fails unless every fact of the baseline still holds
#
# The header stands for the library: it is generated from the source, and `make test` compares it
# with the exported symbols. Debug information would show Rust's types and the insides of handles.
set -eu
export LC_ALL=C
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Constants with their values, then declarations without their parameters' names.
list() {
  sed '/^#include/d' "$1" >"$work/header.h"
  "${CC:-cc}" -E -dM "$work/header.h" >"$work/macros"
  "${CC:-cc}" -E -P "$work/header.h" >"$work/declarations"
  grep '^#define LG_' "$work/macros" | sed 's/ (\(.*\))$/ \1/' | sort
  tr -s ' \n' ' ' <"$work/declarations" |
    sed -E 's/([ *])[a-z_0-9]+([,)] |\);)/\1\2/g; s/ ([,)])/\1/g; s/([(,] ?(const )?)struct /\1/g' |
    awk 'BEGIN { RS = ";" }
      { text = text $0 ";"; depth += gsub(/\{/, "") - gsub(/\}/, "") }
      !depth { sub(/^ /, "", text); if (text != ";") print text; text = "" }' | sort
}

# The version and the limits may rise. Nothing else may change or go.
check() {
  list "$1" >"$work/facts"
  awk 'FILENAME == ARGV[1] { holds[$0]; if ($1 == "#define") value[$2] = $3; next }
    $0 in holds { next }
    $2 ~ /^LG_(VERSION$|MAX_)/ && value[$2] + 0 > $3 + 0 { next }
    { print "changed or removed: " $0; broken = 1 }
    END { exit broken }' "$work/facts" "$2" >&2
}

case $1 in
list) list "$2" ;;
check) check "$2" "$3" ;;
*) exit 2 ;;
esac
