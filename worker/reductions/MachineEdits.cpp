#include "worker/reductions/MachineEdits.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/PassInstrumentation.h"

namespace rafuzz {

SmallVector<MachineInstr *, 0> instructionsOf(MachineFunction &MF) {
  SmallVector<MachineInstr *, 0> All;
  for (MachineBasicBlock &MBB : MF)
    append_range(All, make_pointer_range(MBB));
  return All;
}

void removeAsmGroups(MachineInstr &MI,
                     function_ref<bool(const MachineOperand &)> Doomed) {
  SmallVector<MachineOperand, 32> Kept;
  // For each old group, its new number and its first operand, if it stays.
  SmallVector<std::optional<std::pair<unsigned, unsigned>>> Groups;
  SmallVector<std::pair<unsigned, unsigned>> Ties;
  unsigned At = InlineAsm::MIOp_FirstOperand, NumKept = 0;
  while (At < MI.getNumOperands() && MI.getOperand(At).isImm()) {
    InlineAsm::Flag Flag(MI.getOperand(At).getImm());
    ArrayRef Members(&MI.getOperand(At) + 1, Flag.getNumOperandRegisters());
    At += 1 + Members.size();
    unsigned Def = 0;
    bool IsTied = Flag.isUseOperandTiedToDef(Def);
    if (any_of(Members, Doomed) || (IsTied && !Groups[Def])) {
      Groups.emplace_back();
      continue;
    }
    unsigned First = InlineAsm::MIOp_FirstOperand + Kept.size() + 1;
    Groups.emplace_back(std::pair(NumKept++, First));
    if (IsTied) {
      Flag = {Flag.getKind(), unsigned(Members.size())};
      Flag.setMatchingOp(Groups[Def]->first);
      for (unsigned I : seq(unsigned(Members.size())))
        Ties.emplace_back(Groups[Def]->second + I, First + I);
    }
    Kept.push_back(MachineOperand::CreateImm(Flag));
    append_range(Kept, Members);
  }
  if (NumKept == Groups.size())
    return;
  append_range(Kept, drop_begin(MI.operands(), At));

  while (MI.getNumOperands() != InlineAsm::MIOp_FirstOperand)
    MI.removeOperand(MI.getNumOperands() - 1);
  // The text may refer to operands by number.
  MI.getOperand(InlineAsm::MIOp_AsmString).ChangeToES("");
  for (const MachineOperand &MO : Kept)
    MI.addOperand(MO);
  for (auto [Def, Use] : Ties)
    MI.tieOperands(Def, Use);
}

void removeVariable(MachineFunction &MF, Register Reg) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  while (!MRI.reg_empty(Reg)) {
    MachineInstr &MI = *MRI.reg_instr_begin(Reg);
    unsigned Before = MI.getNumOperands();
    if (MI.isInlineAsm())
      removeAsmGroups(
          MI, [&](auto &MO) { return MO.isReg() && MO.getReg() == Reg; });
    if (MI.getNumOperands() == Before)
      MI.eraseFromBundle();
  }
}

void removeOrphans(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  auto IsOrphan = [&](Register Reg) {
    auto Reads = [](const MachineOperand &MO) { return MO.readsReg(); };
    return any_of(MRI.reg_nodbg_operands(Reg), Reads) &&
           all_of(MRI.def_instructions(Reg), [&](const MachineInstr &MI) {
             return MI.readsVirtualRegister(Reg);
           });
  };
  for (bool Changed = true; std::exchange(Changed, false);)
    for (unsigned I : seq(MRI.getNumVirtRegs()))
      if (Register Reg = Register::index2VirtReg(I); IsOrphan(Reg)) {
        removeVariable(MF, Reg);
        Changed = true;
      }
}

void repairLiveness(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  if (!MRI.tracksLiveness() || !MF.getProperties().hasNoPHIs())
    return;
  for (MachineInstr *MI : instructionsOf(MF))
    for (MachineOperand &MO : MI->all_defs())
      if (MO.getReg().isVirtual())
        MO.setIsDead(false);

  MachineFunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return SlotIndexesAnalysis(); });
  Analyses.registerPass([] { return MachineDominatorTreeAnalysis(); });
  Analyses.registerPass([] { return LiveIntervalsAnalysis(); });
  LiveIntervals &LIS = Analyses.getResult<LiveIntervalsAnalysis>(MF);
  for (unsigned I : seq(MRI.getNumVirtRegs())) {
    SmallVector<LiveInterval *> Pieces;
    if (Register Reg = Register::index2VirtReg(I); LIS.hasInterval(Reg))
      LIS.splitSeparateComponents(LIS.getInterval(Reg), Pieces);
  }
}

} // namespace rafuzz
