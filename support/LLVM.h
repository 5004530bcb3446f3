#pragma once

namespace llvm {}

namespace rafuzz {
// Nearly every type here is LLVM's, so its names are in scope throughout.
using namespace llvm;
} // namespace rafuzz
