#pragma once

#include "support/LLVM.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace rafuzz {

inline constexpr char UnoptimizedIRWarning[] =
    "this IR was never optimized, so its result says nothing about the real "
    "compile. clang -save-temps keeps bitcode from before optimization; check "
    "the output of `clang -O2 -S -emit-llvm`, with your own flags, instead";

/// Whether clang meant to optimize the module, and has not yet. It marks the
/// functions of -O0 as optnone, and any optimization promotes allocas.
inline bool isUnoptimizedClangOutput(const Module &M) {
  auto IsPromotable = [](const Instruction &I) {
    const auto *Alloca = dyn_cast<AllocaInst>(&I);
    return Alloca && isAllocaPromotable(Alloca);
  };
  return M.getNamedMetadata("llvm.ident") && any_of(M, [&](const Function &F) {
           return !F.isDeclaration() && !F.hasOptNone() &&
                  any_of(F.getEntryBlock(), IsPromotable);
         });
}

} // namespace rafuzz
