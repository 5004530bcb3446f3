#include "worker/reductions/ApplyReduction.h"
#include "worker/reductions/MachineEdits.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/Module.h"

namespace rafuzz {

static void forEachVariable(MachineFunction &MF,
                            function_ref<void(const MachineOperand &)> Visit) {
  for (MachineInstr *MI : instructionsOf(MF))
    for (const MachineOperand &MO : MI->operands())
      if (MO.isReg() && MO.getReg().isVirtual())
        Visit(MO);
}

static void reduceFunction(const Reduction &R, Chunk &Which,
                           MachineFunction &MF,
                           std::vector<std::string> &Witness) {
  DenseMap<std::pair<const MachineInstr *, Register>, std::string> Homes;
  size_t Next = 0;
  forEachVariable(MF, [&](const MachineOperand &MO) {
    if (Next < Witness.size())
      Homes[{MO.getParent(), MO.getReg()}] = Witness[Next++];
  });

  R.OnMIR(MF, Which);
  removeOrphans(MF);

  // An operand without a home spoils the witness, as the oracle will notice.
  Witness.clear();
  forEachVariable(MF, [&](const MachineOperand &MO) {
    if (auto Home = Homes.find({MO.getParent(), MO.getReg()});
        Home != Homes.end())
      Witness.push_back(Home->second);
  });
}

void applyReduction(const Reduction &R, Chunk &Which, Unit &U, Case &Input,
                    bool RepairsLiveness) {
  if (R.OnIR && !Input.isMIR())
    R.OnIR(U.module(), Which);
  if (R.OnMIR)
    for (Function &F : U.module())
      if (MachineFunction *MF = U.machineModule().getMachineFunction(F)) {
        reduceFunction(R, Which, *MF, Input.Witness);
        if (RepairsLiveness)
          repairLiveness(*MF);
      }
}

} // namespace rafuzz
