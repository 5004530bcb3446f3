#include "fuzzers/mir/OpcodeTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz {

static bool isPlain(const MCInstrDesc &Desc, const MachineRegisterInfo &MRI) {
  if (Desc.getNumDefs() != 1 || Desc.isCall() || Desc.isTerminator() ||
      Desc.isVariadic() || Desc.mayLoad() || Desc.mayStore() ||
      Desc.hasUnmodeledSideEffects() || Desc.usesCustomInsertionHook() ||
      Desc.isPreISelOpcode() || Desc.isConvergent() ||
      // The allocator takes these for copies, which must not change class.
      Desc.isMoveReg())
    return false;
  return all_of(Desc.implicit_uses(),
                [&](MCPhysReg Reg) { return MRI.isReserved(Reg); }) &&
         none_of(Desc.implicit_defs(),
                 [&](MCPhysReg Reg) { return MRI.isAllocatable(Reg); });
}

static std::optional<OpcodeTable::Opcode>
describe(const MCInstrDesc &Desc, const TargetInstrInfo &TII, bool IsRISCV) {
  // ARM's "always", which its predicate pairs with no register.
  constexpr int64_t Always = 14;
  OpcodeTable::Opcode Op = {&Desc, {}};
  for (auto [I, Info] : enumerate(Desc.operands())) {
    const TargetRegisterClass *Class = TII.getRegClass(Desc, I);
    // RISC-V's vector length can be a register only in the passes up to greedy.
    if (IsRISCV && Info.OperandType >= MCOI::OPERAND_FIRST_TARGET)
      Class = nullptr;
    bool FollowsPredicate = I && Desc.operands()[I - 1].isPredicate();
    if (Info.isOptionalDef() || (Info.isPredicate() && FollowsPredicate))
      Op.Operands.emplace_back(nullptr,
                               MachineOperand::CreateReg(Register(), false));
    else if (Info.OperandType == MCOI::OPERAND_MEMORY ||
             Info.OperandType == MCOI::OPERAND_PCREL)
      return std::nullopt;
    else
      Op.Operands.emplace_back(
          Class, MachineOperand::CreateImm(Info.isPredicate() ? Always : 0));
  }
  if (!Op.Operands.front().first)
    return std::nullopt;
  return Op;
}

/// The tables do not say everything, so the target has the last word.
static bool isAccepted(const OpcodeTable::Opcode &Op,
                       MachineFunction &Scratch) {
  const TargetInstrInfo &TII = *Scratch.getSubtarget().getInstrInfo();
  MachineInstrBuilder Sample = BuildMI(&Scratch.front(), DebugLoc(), *Op.Desc);
  for (auto [I, Operand] : enumerate(Op.Operands)) {
    int Tied = Op.Desc->getOperandConstraint(I, MCOI::TIED_TO);
    if (Tied > 0 || (Operand.first && !Operand.first->isAllocatable()))
      return false;
    if (!Operand.first)
      Sample.add(Operand.second);
    else
      Sample.addReg(
          Tied == 0 ? Sample.getReg(0)
                    : Scratch.getRegInfo().createVirtualRegister(Operand.first),
          getDefRegState(I == 0));
  }
  StringRef Complaint;
  return TII.verifyInstruction(*Sample, Complaint) && !TII.isCopyInstr(*Sample);
}

OpcodeTable::OpcodeTable(MachineFunction &MF, StringRef Foreign) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  MachineFunction Scratch(MF.getFunction(), MF.getTarget(), MF.getSubtarget(),
                          MF.getContext(), 0);
  Scratch.initTargetMachineFunctionInfo(MF.getSubtarget());
  Scratch.getProperties().resetIsSSA();
  Scratch.push_back(Scratch.CreateMachineBasicBlock());
  SmallVector<StringRef> Marks;
  SplitString(Foreign, Marks);
  for (unsigned Number :
       seq<unsigned>(TargetOpcode::GENERIC_OP_END + 1, TII.getNumOpcodes())) {
    if (!isPlain(TII.get(Number), MF.getRegInfo()) ||
        any_of(Marks, [&](StringRef Mark) {
          return TII.getName(Number).contains(Mark);
        }))
      continue;
    if (std::optional<Opcode> Op =
            describe(TII.get(Number), TII,
                     MF.getSubtarget().getTargetTriple().isRISCV());
        Op && isAccepted(*Op, Scratch))
      All.push_back(std::move(*Op));
    Scratch.front().clear();
  }
}

OpcodeTable &OpcodeTable::get(MachineFunction &MF, StringRef Foreign) {
  static DenseMap<const TargetSubtargetInfo *, OpcodeTable *> Tables;
  OpcodeTable *&Table = Tables[&MF.getSubtarget()];
  if (!Table)
    Table = new OpcodeTable(MF, Foreign);
  return *Table;
}

const OpcodeTable::Makers &
OpcodeTable::makersOf(const TargetRegisterClass *Class) {
  auto [Entry, IsNew] = ByResult.try_emplace(Class);
  if (IsNew)
    for (const Opcode &Op : All)
      if (Op.Operands.front().first->hasSubClassEq(Class))
        (Op.Desc->isRematerializable() ? Entry->second.Rematerializable
                                       : Entry->second.Others)
            .push_back(&Op);
  return Entry->second;
}

} // namespace rafuzz
