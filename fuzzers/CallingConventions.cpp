#include "fuzzers/CallingConventions.h"
#include "llvm/IR/Function.h"
#include "llvm/TargetParser/Triple.h"

namespace rafuzz {

CallingConv::ID drawCallingConvention(ByteSource &Bytes, const Triple &Target) {
  using namespace CallingConv;
  if (!Bytes.oneIn(2))
    return C;
  switch (Target.getArch()) {
  case Triple::x86_64:
    return Bytes.pick({Fast, Cold, PreserveMost, PreserveAll, PreserveNone,
                       Win64, X86_RegCall, Swift, CXX_FAST_TLS});
  case Triple::x86:
    return Bytes.pick({Fast, X86_StdCall, X86_FastCall, X86_ThisCall});
  case Triple::aarch64:
    return Bytes.pick({Fast, PreserveMost, PreserveAll, PreserveNone, Swift,
                       AArch64_VectorCall, AArch64_SVE_VectorCall});
  case Triple::riscv64:
    return Bytes.pick({Fast, PreserveMost, RISCV_VectorCall});
  case Triple::arm:
    return Bytes.pick({Fast, ARM_AAPCS, Swift});
  default:
    return Target.isPPC() ? Bytes.pick({Fast, Cold}) : Fast;
  }
}

void drawSizeAttributes(ByteSource &Bytes, Function &F) {
  if (!Bytes.oneIn(12))
    return;
  F.addFnAttr(Attribute::OptimizeForSize);
  if (Bytes.oneIn(2))
    F.addFnAttr(Attribute::MinSize);
}

} // namespace rafuzz
