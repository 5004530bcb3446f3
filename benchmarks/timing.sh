# shellcheck shell=bash
# Sourced by the speed benchmarks: builds rafuzz, and makes a scratch folder.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"
install_packages jq time
set_up rafuzz rafuzz-limit rafuzz-plain-llc
# shellcheck disable=SC2034
{
  rafuzz=$build/bin/rafuzz
  tests=$(sed -n 's/^RAFUZZ_LLVM_SOURCE:PATH=//p' "$build/CMakeCache.txt")/llvm/test/CodeGen
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Runs a command into $work/output and $work/errors, and sets `cpu` to its
# seconds. An exit status up to $tolerated is no failure.
timed() {
  local user system
  command time -q -f '%U %S' -o "$work/time" "$@" >"$work/output" 2>"$work/errors" ||
    (($? <= ${tolerated:-0})) || die "$1 failed:"$'\n'"$(tail "$work/errors")"
  read -r user system <"$work/time"
  # shellcheck disable=SC2034
  cpu=$(jq -n "$user + $system")
}
