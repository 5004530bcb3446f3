#include "worker/reductions/MachineEdits.h"
#include "worker/reductions/Reductions.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz {

static bool shapesControlFlow(const MachineInstr &MI) {
  return MI.isBranch() || MI.getOpcode() == TargetOpcode::INLINEASM_BR;
}

void removeInstructions(MachineFunction &MF, Chunk &Which) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  // The two ends of a call frame go together.
  MachineInstr *Setup = nullptr;
  for (MachineInstr *MI : instructionsOf(MF)) {
    if (TII.isFrameSetup(*MI)) {
      Setup = MI;
    } else if (!shapesControlFlow(*MI) && !(Which.MustRun && MI->isReturn()) &&
               Which.take()) {
      if (TII.isFrameInstr(*MI) && Setup)
        std::exchange(Setup, nullptr)->eraseFromParent();
      MI->eraseFromParent();
    }
  }
}

void removeVariables(MachineFunction &MF, Chunk &Which) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  SmallVector<Register> Doomed;
  for (unsigned I : seq(MRI.getNumVirtRegs()))
    if (Register Reg = Register::index2VirtReg(I);
        !MRI.reg_empty(Reg) && Which.take())
      Doomed.push_back(Reg);
  for (Register Reg : Doomed)
    removeVariable(MF, Reg);
}

/// Lets the users of a result read one of the instruction's inputs instead.
void bypassInstructions(MachineFunction &MF, Chunk &Which) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  auto IsWhole = [](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg().isVirtual() && !MO.getSubReg() &&
           !MO.isUndef();
  };
  for (MachineInstr *MI : instructionsOf(MF)) {
    if (MI->isInlineAsm() || MI->getNumExplicitDefs() != 1)
      continue;
    std::optional<Register> Source;
    for (const MachineOperand &MO : MI->all_uses())
      if (Which.take() && IsWhole(MO))
        Source = MO.getReg();
    if (!Source || !IsWhole(MI->getOperand(0)))
      continue;
    // A tie or an early-clobber would constrain the merged variable further.
    Register Result = MI->getOperand(0).getReg();
    if (!MRI.getRegClassOrNull(Result) || !MRI.getRegClassOrNull(*Source) ||
        !MRI.getRegClass(Result)->hasSubClassEq(MRI.getRegClass(*Source)) ||
        any_of(MRI.def_operands(Result),
               std::mem_fn(&MachineOperand::isEarlyClobber)))
      continue;
    MI->eraseFromParent();
    MRI.replaceRegWith(Result, *Source);
    MRI.clearKillFlags(*Source);
  }
}

/// Cuts an instruction loose from its inputs. The result stays defined, which
/// an IMPLICIT_DEF would not leave it.
void replaceByDefinitions(MachineFunction &MF, Chunk &Which) {
  if (Which.MustRun)
    return;
  for (MachineInstr *MI : instructionsOf(MF)) {
    if (MI->isInlineAsm() || MI->isTerminator() ||
        MI->getNumExplicitDefs() != 1 || MI->all_uses().empty() ||
        !Which.take())
      continue;
    MachineOperand Result = MI->getOperand(0);
    Result.clearParent();
    Result.setIsEarlyClobber(false);
    BuildMI(*MI->getParent(), MI, DebugLoc(),
            MF.getSubtarget().getInstrInfo()->get(TargetOpcode::INLINEASM))
        .addExternalSymbol("")
        .addImm(InlineAsm::Extra_HasSideEffects)
        .addImm(InlineAsm::Flag(InlineAsm::Kind::RegDef, 1))
        .add(Result);
    MI->eraseFromParent();
  }
}

} // namespace rafuzz
