# shellcheck shell=bash
# Sourced by the other scripts: installs packages, fetches LLVM's source and
# builds. Everything it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
llvm_build=''
cxx=${CXX:-g++}
cache=${XDG_CACHE_HOME:-$HOME/.cache}/rafuzz
error_status=2

die() {
  echo "rafuzz: error: $*" >&2
  exit "$error_status"
}

# Without this, a failed command's own status would pass for a finding.
exit_on_error() {
  set -E
  trap '((BASH_SUBSHELL)) || die "$BASH_COMMAND failed with status $?"' ERR
}

# Usage: lock_descriptor DESCRIPTOR DIRECTORY
lock_descriptor() {
  flock "$1" || die "cannot lock $2; it must be on a file system that supports flock"
}

# Runs a step, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || die "$1 failed:"$'\n'"$output"
}

install_packages() {
  local missing=() package sudo=() installed
  installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null) || true
  for package; do
    grep -qxF "$package installed" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release ||
    die "set-up is automatic only on Debian 12. Install these packages, or see docs/setup.md: ${missing[*]}"
  if ((EUID)); then
    command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
    sudo=(sudo)
  fi
  echo "rafuzz: installing ${missing[*]}" >&2
  quietly "${sudo[@]}" apt-get update
  quietly "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "${missing[@]}"
}

# Usage: require_version NAME MINIMUM PROGRAM VERSION
require_version() {
  printf '%s\n' "$2" "$4" | sort -CV ||
    die "rafuzz needs $1 $2 or later, but $3 is ${4:+version }${4:-missing or not $1}; see docs/setup.md"
}

require_toolchain() {
  require_version CMake 4.4 cmake "$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p')"
  require_version GCC 16 "$cxx" "$("$cxx" -v 2>&1 | sed -nE 's/^gcc version ([0-9.]+).*/\1/p')"
}

# Makes the user's own LLVM the subject. Their build folder is only read.
use_llvm_build() {
  local pending needed=(llc llvm-config LLVMFuzzerCLI LLVMFuzzMutate LLVMJITLink)
  [[ -f $1/build.ninja && -f $1/CMakeCache.txt ]] ||
    die "--llvm-build needs a folder in which CMake has configured LLVM for Ninja, not '$1'"
  llvm_build=$(readlink -f "$1")
  build=$cache/trees/$(sha256sum <<<"$root $llvm_build" | cut -c -16)
  install_tools
  # Libraries that are older than the source would be mixed with newer objects.
  pending=$(ninja -C "$llvm_build" -n "${needed[@]}" 2>&1) || die "$pending"
  ! grep -qE '] (Building|Linking)' <<<"$pending" ||
    die "that LLVM is not up to date. Run: ninja -C $(printf %q "$llvm_build") ${needed[*]}"
}

install_tools() {
  local packages
  mapfile -t packages < <(grep -v '^#' "$root/scripts/packages.txt")
  [[ -n ${RAFUZZ_LLVM_SOURCE:-} ]] || install_packages "${packages[@]}" "$@"
}

# Usage: clean_if_changed BUILD_DIRECTORY HEADER_DIRECTORY
# A package's files keep the mtimes of its own build, so Ninja misses an upgrade
# of LLVM's headers or of the compiler.
clean_if_changed() {
  local checksum
  checksum=$({ "$cxx" --version && find -L "$2" -type f -exec cksum {} + | LC_ALL=C sort; } | cksum) ||
    die "cannot read the headers in $2"
  [[ $checksum != "$(cat "$1/toolchain-checksum" 2>/dev/null)" ]] || return 0
  [[ ! -f $1/build.ninja ]] || quietly ninja -C "$1" -t clean
  rm -rf "$1"/{build.ninja,clang,variants}
  echo "$checksum" >"$1/toolchain-checksum"
}

# Builds the given Ninja targets, after installing what they need.
set_up() {
  local source=${RAFUZZ_LLVM_SOURCE:-} version='' settings headers
  require_toolchain
  if [[ -z $llvm_build && -z $source ]]; then
    install_tools libgtest-dev
    version=$(dpkg-query -W -f '${Version}' llvm-22-dev)
    source=$cache/llvm-${version//[^0-9a-z.]/-}
    "$root/scripts/fetch-llvm-source" "$source" "$version" || exit "$error_status"
  fi
  settings=("RAFUZZ_LLVM_BUILD:PATH=$llvm_build" "RAFUZZ_LLVM_SOURCE:PATH=$source"
    "RAFUZZ_LLVM_PACKAGE:STRING=$version" "CMAKE_CXX_COMPILER:STRING=$(command -v "$cxx")")
  headers=$(llvm-config-22 --includedir) || die "rafuzz needs llvm-config-22; see docs/setup.md"
  mkdir -p "$build"
  {
    lock_descriptor 9 "$build"
    clean_if_changed "$build" "$headers"
    if [[ ! -f $build/build.ninja ]] ||
      printf '%s\n' "${settings[@]}" | grep -qvxFf "$build/CMakeCache.txt"; then
      echo "rafuzz: building; the first time takes a few minutes" >&2
      quietly cmake --fresh --preset default -S "$root" -B "$build" "${settings[@]/#/-D}"
    fi
    quietly ninja -C "$build" -j "$(nproc)" "$@"
  } 9>"$build/lock"
}
