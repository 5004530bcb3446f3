#include "worker/DebugNeutrality.h"
#include "worker/Recorders.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"

namespace rafuzz {

static void stripDebugInfo(MachineFunction &MF) {
  MF.getFunction().setSubprogram(nullptr);
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      MI.setDebugLoc({});
      if (MI.isDebugInstr())
        MI.eraseFromParent();
    }
  }
}

void judgeDebugNeutrality(Unit &Copy, Journal &Log) {
  constexpr OracleKind Oracle = OracleKind::Differential;
  if (Log.measures().AllocationFailed)
    return Log.unsupported(Oracle, "the allocation failed");
  for (Function &F : Copy.module())
    if (MachineFunction *MF = Copy.machineModule().getMachineFunction(F))
      stripDebugInfo(*MF);

  Measures Without;
  std::unique_ptr<Observer> Measurer = createMeasurer(Without);
  Observer *Audience = Measurer.get();
  SaveAndRestore Watching(Listening, {Audience, &Log.progress().Stage});
  Copy.compile();
  if (Without.CodeHash == Log.measures().CodeHash)
    return Log.pass(Oracle);
  Log.fail(Finding::create(
      FindingKind::DebugInfoDifference,
      "debug information changes the allocation",
      "Without its debug instructions and locations, the function is "
      "allocated differently."));
}

} // namespace rafuzz
