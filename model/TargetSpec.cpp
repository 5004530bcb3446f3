#include "model/TargetSpec.h"
#include "model/targets/AArch64.h"
#include "model/targets/AMDGPU.h"
#include "model/targets/ARM.h"
#include "model/targets/PowerPC.h"
#include "model/targets/RISCV.h"
#include "model/targets/SystemZ.h"
#include "model/targets/X86.h"

namespace rafuzz {

ArrayRef<const TargetSpec *> allTargets() {
  using namespace targets;
  static const TargetSpec *const All[] = {
      &X86With64Bits, &X86With32Bits, &PPC64LE, &PPC64, &PPC32,
      &AArch64,       &RISCV64,       &SystemZ, &ARM,   &AMDGCN};
  return All;
}

const TargetSpec *findTarget(StringRef Name) {
  for (const TargetSpec *Spec : allTargets())
    if (Spec->Name == Name)
      return Spec;
  return nullptr;
}

} // namespace rafuzz
