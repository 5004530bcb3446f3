#include "oracles/checker/TargetRules.h"
#include "oracles/checker/Geometry.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Target/TargetMachine.h"

namespace rafuzz::checker {

int findSlotOperand(const MachineInstr &MI, const BitVector &Slots) {
  for (const MachineOperand &MO : MI.operands())
    if (isSlot(MO, Slots))
      return MO.getOperandNo();
  return -1;
}

static const Triple &tripleOf(const MachineInstr &MI) {
  return MI.getMF()->getTarget().getTargetTriple();
}

static StringRef opcodeName(const MachineInstr &MI) {
  return MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
}

static bool isStackMap(const MachineInstr &MI) {
  return is_contained({TargetOpcode::STACKMAP, TargetOpcode::PATCHPOINT,
                       TargetOpcode::STATEPOINT},
                      MI.getOpcode());
}

/// The constant that the instruction adds to the slot's address.
static int64_t displacement(const MachineInstr &MI, unsigned SlotOperand) {
  unsigned Index = SlotOperand + 1;
  if (!isStackMap(MI) && tripleOf(MI).isX86())
    Index = SlotOperand + 3;
  else if (!isStackMap(MI) && tripleOf(MI).isPPC())
    Index = SlotOperand - 1;
  if (Index >= MI.getNumOperands() || !MI.getOperand(Index).isImm())
    return 0;
  // ARM's loads and stores of several registers have no displacement.
  ArrayRef<MCOperandInfo> Infos = MI.getDesc().operands();
  return Index < Infos.size() && Infos[Index].isPredicate()
             ? 0
             : MI.getOperand(Index).getImm();
}

/// One register can serve classes of several sizes, so the opcode has a say.
static unsigned accessBits(const MachineInstr &MI, unsigned Operand) {
  const MachineFunction &MF = *MI.getMF();
  Geometry &G = Geometry::of(MF.getSubtarget());
  const MachineOperand &MO = MI.getOperand(Operand);
  unsigned Bits = bitsOf(
      MO.getReg().isPhysical()
          ? G.shape(MO.getReg()).Bits
          : G.shape(*MF.getRegInfo().getRegClass(MO.getReg()), MO.getSubReg())
                .Bits);
  const TargetRegisterClass *Class =
      MF.getSubtarget().getInstrInfo()->getRegClass(MI.getDesc(), Operand);
  return Class ? std::min(Bits, bitsOf(G.shape(*Class, 0).Bits)) : Bits;
}

/// The targets do not own up to all their spill code: not to that for register
/// pairs, for instance, or for AMX tiles, which comes with a stride.
static void findWidestOperands(const MachineInstr &MI, SlotAccess &Access) {
  unsigned Widest = 0;
  for (const MachineOperand &MO : MI.explicit_operands()) {
    if (!MO.isReg() || !MO.getReg() || MO.isDef() == Access.IsStore)
      continue;
    unsigned Bits = accessBits(MI, MO.getOperandNo());
    if (Bits > Widest) {
      Access.Data.clear();
      Widest = Bits;
    }
    if (Bits == Widest)
      Access.Data.push_back(MO.getOperandNo());
  }
  Access.Form.Bits = Widest * Access.Data.size();
}

std::optional<SlotAccess> asSpillOrReload(const MachineInstr &MI,
                                          unsigned SlotOperand) {
  const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
  int Slot = 0;
  TypeSize Bytes = TypeSize::getZero();
  SlotAccess Access;
  Register Reg = TII.isStoreToStackSlot(MI, Slot, Bytes);
  Access.IsStore = Reg.isValid();
  if (!Reg)
    Reg = TII.isLoadFromStackSlot(MI, Slot, Bytes);

  if (Reg) {
    const MachineOperand *Data = find_if(MI.operands(), [&](const auto &MO) {
      return MO.isReg() && MO.getReg() == Reg;
    });
    Access.Alone = true;
    Access.Data = {Data->getOperandNo()};
    Access.Form.Bits = accessBits(MI, Access.Data[0]);
    if (Bytes.isNonZero() && Bytes.isFixed())
      Access.Form.Bits = std::min<unsigned>(Access.Form.Bits, Bytes * 8);
  } else if (MI.mayLoad() != MI.mayStore() && !displacement(MI, SlotOperand) &&
             !tripleOf(MI).isPPC()) {
    // PowerPC lists all of its own, and its other stores, such as STH, may be
    // narrower than their operand's class.
    Access.IsStore = MI.mayStore();
    findWidestOperands(MI, Access);
  }
  if (Access.Data.empty())
    return std::nullopt;
  Access.Form.Swapped = tripleOf(MI).getArch() == Triple::ppc64le &&
                        opcodeName(MI).ends_with("XVD2X");
  return Access;
}

std::optional<std::pair<unsigned, Format>> asSlotCopy(const MachineInstr &MI,
                                                      const BitVector &Slots) {
  // TargetInstrInfo::isStackSlotCopy no longer knows it once slots have grown.
  enum { To = 0, Length = 2, From = 3 };
  if (!tripleOf(MI).isSystemZ() || opcodeName(MI) != "MVC" ||
      !isSlot(MI.getOperand(To), Slots) ||
      !isSlot(MI.getOperand(From), Slots) || displacement(MI, To) ||
      displacement(MI, From))
    return std::nullopt;
  return {{From, {uint16_t(MI.getOperand(Length).getImm() * 8)}}};
}

static std::optional<int> slotOf(const MachineMemOperand &Access) {
  if (const auto *Object = dyn_cast_or_null<FixedStackPseudoSourceValue>(
          Access.getPseudoValue()))
    return Object->getFrameIndex();
  return std::nullopt;
}

std::pair<bool, bool> readsAndWrites(const MachineInstr &MI, int Slot) {
  bool Reads = false, Writes = false;
  for (const MachineMemOperand *Access : MI.memoperands())
    if (slotOf(*Access) == Slot) {
      Reads |= Access->isLoad();
      Writes |= Access->isStore();
    }
  if (Reads || Writes)
    return {Reads, Writes};
  return {MI.mayLoad(), MI.mayStore()};
}

bool staysInSlots(const MachineInstr &MI, const BitVector &Slots) {
  const MachineFrameInfo &Frame = MI.getMF()->getFrameInfo();
  for (const MachineMemOperand *Access : MI.memoperands())
    if (std::optional<int> Slot = slotOf(*Access);
        Slot && isSlot(MachineOperand::CreateFI(*Slot), Slots) &&
        Access->getSize().hasValue() &&
        int64_t(Access->getSize().getValue().getKnownMinValue()) >
            Frame.getObjectSize(*Slot))
      return false;
  // ARM's vector stores have an alignment where others have a displacement.
  int Ignored = 0;
  return isStackMap(MI) ||
         none_of(MI.operands(), [&](const MachineOperand &MO) {
           return isSlot(MO, Slots) && displacement(MI, MO.getOperandNo()) &&
                  readsAndWrites(MI, MO.getIndex()).second &&
                  !MI.getMF()
                       ->getSubtarget()
                       .getInstrInfo()
                       ->isStoreToStackSlot(MI, Ignored);
         });
}

std::optional<int64_t> constantOf(StringRef Opcode,
                                  ArrayRef<MachineOperand> Operands) {
  if (Operands.size() == 2 && Operands[1].isImm())
    return Operands[1].getImm();
  return StringSwitch<std::optional<int64_t>>(Opcode)
      .Case("MOV32r0", 0)
      .Case("MOV32r1", 1)
      .Case("MOV32r_1", -1)
      .Default(std::nullopt);
}

bool isUnmarkedMove(const MCInstrDesc &Desc, const MachineFunction &MF) {
  const TargetSubtargetInfo &Subtarget = MF.getSubtarget();
  const TargetInstrInfo &TII = *Subtarget.getInstrInfo();
  const TargetRegisterInfo &TRI = TII.getRegisterInfo();
  const TargetRegisterClass *DefClass = TII.getRegClass(Desc, 0),
                            *UseClass = TII.getRegClass(Desc, 1);
  if (!DefClass || !UseClass || !DefClass->isAllocatable() ||
      !UseClass->isAllocatable() ||
      TRI.getRegSizeInBits(*DefClass) != TRI.getRegSizeInBits(*UseClass))
    return false;
  unsigned Bits = bitsOf(Geometry::of(Subtarget).shape(*DefClass, 0).Bits);

  // The fold tables are private to each target, so fold a sample instruction.
  MachineFunction Scratch(const_cast<Function &>(MF.getFunction()),
                          MF.getTarget(), Subtarget, MF.getContext(), 0);
  Scratch.initTargetMachineFunctionInfo(Subtarget);
  Scratch.push_back(Scratch.CreateMachineBasicBlock());
  Register Def = Scratch.getRegInfo().createVirtualRegister(DefClass);
  Register Use = Scratch.getRegInfo().createVirtualRegister(UseClass);
  MachineInstr &Sample =
      *BuildMI(&Scratch.front(), DebugLoc(), Desc, Def).addReg(Use);
  int Slot = Scratch.getFrameInfo().CreateSpillStackObject(
      TRI.getSpillSize(*DefClass), TRI.getSpillAlign(*DefClass));
  BitVector Slots(Slot + 1, true);
  return any_of(seq(2U), [&](unsigned FoldedIndex) {
    const MachineInstr *Folded =
        TII.foldMemoryOperand(Sample, FoldedIndex, Slot);
    std::optional<SlotAccess> Access =
        Folded ? asSpillOrReload(*Folded, findSlotOperand(*Folded, Slots))
               : std::nullopt;
    return Access && Access->Alone && Access->Form.Bits == Bits &&
           !Access->Form.Swapped;
  });
}

bool copiesWholeLane(const MachineInstr &Copy, MCRegister Reg) {
  // SplitKit may copy half of a PowerPC pair as its 32-bit subregister. That is
  // right only because `or` moves all 64 bits.
  return tripleOf(Copy).isPPC64() &&
         Copy.getMF()->getSubtarget().getRegisterInfo()->getName(Reg)[0] == 'R';
}

bool loadsOneElement(const MachineInstr &MI) {
  return tripleOf(MI).isX86() && (opcodeName(MI).contains("INSERTPS") ||
                                  opcodeName(MI).contains("MOVLPS"));
}

bool addressesPart(const MachineInstr &MI, unsigned SlotOperand,
                   const TargetRegisterClass &Class, unsigned SubReg) {
  const MachineFunction &MF = *MI.getMF();
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  int64_t Whole = TRI.getSpillSize(Class), Size = Whole, Offset = 0;
  if (SubReg) {
    Size = TRI.getSubRegIdxSize(SubReg) / 8;
    Offset = TRI.getSubRegIdxOffset(SubReg) / 8;
  }
  int64_t Found = displacement(MI, SlotOperand);
  if (Found > Offset && loadsOneElement(MI))
    return Found < Offset + Size;
  // SystemZ loads just the low bytes that it uses. TSFlags tell how many.
  if (tripleOf(MI).isSystemZ())
    if (int64_t Used = MI.getDesc().TSFlags >> 5 & 31)
      Size = Used;
  return Found ==
         (MF.getDataLayout().isBigEndian() ? Whole - Offset - Size : Offset);
}

} // namespace rafuzz::checker
