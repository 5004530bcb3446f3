#include "worker/reductions/MachineEdits.h"
#include "worker/reductions/Reductions.h"

namespace rafuzz {

void removeAsmOperands(MachineFunction &MF, Chunk &Which) {
  // An output of executed code would be left with whatever was in its register.
  if (Which.MustRun)
    return;
  for (MachineInstr *MI : instructionsOf(MF)) {
    if (!MI->isInlineAsm())
      continue;
    SmallPtrSet<const MachineOperand *, 8> Doomed;
    for (const MachineOperand &MO : MI->operands())
      if ((MO.isReg() || MO.isRegMask()) && Which.take())
        Doomed.insert(&MO);
    removeAsmGroups(*MI, [&](auto &MO) { return Doomed.contains(&MO); });
  }
}

/// Drops early-clobbers, memory operands and debug locations.
void simplifyOperands(MachineFunction &MF, Chunk &Which) {
  for (MachineInstr *MI : instructionsOf(MF)) {
    if ((!MI->memoperands_empty() || MI->getDebugLoc()) && Which.take()) {
      MI->dropMemRefs(MF);
      MI->setDebugLoc(DebugLoc());
    }
    if (!MI->isInlineAsm() || Which.MustRun)
      continue;
    for (MachineOperand &MO : MI->all_defs()) {
      if (!MO.getReg().isVirtual() || !MO.isEarlyClobber() || !Which.take())
        continue;
      MO.setIsEarlyClobber(false);
      MachineOperand &Flag =
          MI->getOperand(MI->findInlineAsmFlagIdx(MO.getOperandNo()));
      constexpr int64_t KindBits = 7;
      Flag.setImm((Flag.getImm() & ~KindBits) |
                  int64_t(InlineAsm::Kind::RegDef));
    }
  }
}

} // namespace rafuzz
