#include "fuzzers/mir/executable/InstructionSet.h"
#include "llvm/ADT/StringSwitch.h"

namespace rafuzz {

const InstructionSet *findInstructionSet(const TargetSpec &Spec) {
  return StringSwitch<const InstructionSet *>(Spec.Name)
      .Case("x86_64", &X86Instructions)
      .Case("ppc64le", &PowerPCInstructions)
      .Default(nullptr);
}

} // namespace rafuzz
