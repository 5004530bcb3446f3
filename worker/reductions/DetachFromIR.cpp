#include "worker/reductions/MachineEdits.h"
#include "worker/reductions/Reductions.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace rafuzz {

/// Removes the MIR's references to IR, and then the IR function's body.
void detachFromIR(MachineFunction &MF, Chunk &Which) {
  Function &F = MF.getFunction();
  if (Which.take() && !Which.MustRun)
    for (MachineInstr *MI : instructionsOf(MF))
      for (MachineOperand &MO : MI->operands())
        if (MO.isGlobal())
          MO.ChangeToES(MF.createExternalSymbolName(MO.getGlobal()->getName()),
                        MO.getTargetFlags());

  auto HasAddressTaken = [](MachineBasicBlock &MBB) {
    return MBB.isIRBlockAddressTaken();
  };
  if (!Which.take() || any_of(MF, HasAddressTaken))
    return;
  for (MachineBasicBlock &MBB : MF) {
    MBB.clearBasicBlock();
    for (MachineInstr &MI : MBB.instrs())
      if (any_of(MI.memoperands(),
                 [](auto *Access) { return Access->getValue(); }))
        MI.dropMemRefs(MF);
  }
  MachineFrameInfo &Frame = MF.getFrameInfo();
  for (int Object : seq(Frame.getObjectIndexEnd()))
    Frame.clearObjectAllocation(Object);
  GlobalValue::LinkageTypes Linkage = F.getLinkage();
  F.deleteBody();
  F.setLinkage(Linkage);
  new UnreachableInst(F.getContext(),
                      BasicBlock::Create(F.getContext(), "", &F));
}

} // namespace rafuzz
