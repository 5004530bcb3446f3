#pragma once

#include <cstdlib>

namespace rafuzz {

/// Set by --native, and passed on to workers: x86 code runs on the host.
inline constexpr char NativeVariable[] = "RAFUZZ_NATIVE";

inline bool runsNatively() { return std::getenv(NativeVariable); }

/// QEMU has no AVX-512.
inline bool canRunAVX512() {
  return runsNatively() && __builtin_cpu_supports("x86-64-v4");
}

} // namespace rafuzz
