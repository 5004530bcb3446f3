#pragma once

#include "fuzzers/ByteSource.h"
#include "llvm/IR/CallingConv.h"

namespace llvm {
class Function;
class Triple;
} // namespace llvm

namespace rafuzz {

/// Each has its own argument registers, or saves other ones.
CallingConv::ID drawCallingConvention(ByteSource &Bytes, const Triple &Target);

/// Now and then, the attributes that make the allocator favour size.
void drawSizeAttributes(ByteSource &Bytes, Function &F);

} // namespace rafuzz
