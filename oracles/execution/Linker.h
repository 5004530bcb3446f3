#pragma once

#include "support/Errors.h"
#include "llvm/ADT/StringMap.h"

namespace rafuzz {

/// A program at the addresses that the runner loads it to.
struct Image {
  std::string Code, Data;
  uint64_t Entry = 0;
  /// What main needs in r2, under PowerPC's ELFv1 ABI.
  uint64_t TOC = 0;
};

inline constexpr char TooLargeMessage[] =
    "the program is too large for the runner";
inline constexpr char MissingFunctionMessage[] =
    "the runner has no function {0}";

/// Links an object file with a `main` against the runner's Symbols.
Expected<Image> linkImage(StringRef Original,
                          const StringMap<uint64_t> &Symbols);

} // namespace rafuzz
