// LLVM's MIR parser builds its tables of opcode and register names anew for
// each file, which takes longer than allocating a small function. This lends it
// the tables of the last file. It is compiled with -fno-access-control.

#include "allocator/Wrap.h"
#include "support/LLVM.h"
#include "llvm/CodeGen/MIRParser/MIParser.h"

namespace rafuzz {

WRAP(bool, ParseInstructions,
     "_ZN4llvm24parseMachineInstructionsERNS_25PerFunctionMIParsingStateENS_"
     "9StringRefERNS_12SMDiagnosticE",
     PerFunctionMIParsingState &State, StringRef Source,
     SMDiagnostic &Problem) {
  static DenseMap<const TargetSubtargetInfo *, PerTargetMIParsingState *>
      Tables;
  PerTargetMIParsingState &Fresh = State.Target;
  PerTargetMIParsingState *&Kept = Tables[&Fresh.Subtarget];
  if (!Kept)
    Kept = new PerTargetMIParsingState(Fresh.Subtarget);
  auto Swap = [&] {
    std::swap(Fresh.Names2InstrOpCodes, Kept->Names2InstrOpCodes);
    std::swap(Fresh.Names2Regs, Kept->Names2Regs);
    std::swap(Fresh.Names2SubRegIndices, Kept->Names2SubRegIndices);
  };
  Swap();
  bool Failed = realParseInstructions(State, Source, Problem);
  Swap();
  return Failed;
}

} // namespace rafuzz
