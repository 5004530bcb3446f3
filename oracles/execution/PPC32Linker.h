#pragma once

#include "oracles/execution/Linker.h"

namespace llvm::object {
class ELFObjectFileBase;
} // namespace llvm::object

namespace rafuzz {

/// linkImage for 32-bit PowerPC, which JITLink lacks. It knows the relocations
/// of position-dependent code.
Expected<Image> linkPPC32(const object::ELFObjectFileBase &File,
                          const StringMap<uint64_t> &Symbols);

} // namespace rafuzz
