#include "oracles/checker/Snapshot.h"
#include "oracles/checker/TargetRules.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz::checker {

/// Whether MI starts a bundle of more than copies.
static bool startsMixedBundle(const MachineInstr &MI) {
  return MI.isBundledWithSucc() &&
         any_of(make_range(MI.getIterator(), getBundleEnd(MI.getIterator())),
                [](const MachineInstr &Member) { return !Member.isCopy(); });
}

using LanesByBlock = DenseMap<const MachineBasicBlock *,
                              SmallVector<std::pair<Register, LaneBitmask>, 0>>;

/// The lanes that are live into a join, by the predecessors that bring no
/// value.
static LanesByBlock lanesMissingFromJoins(const MachineRegisterInfo &MRI,
                                          const LiveIntervals &LIS) {
  LanesByBlock Missing;
  for (unsigned I : seq(MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(I);
    if (!LIS.hasInterval(Reg))
      continue;
    for (const auto &Range : LIS.getInterval(Reg).subranges())
      for (const VNInfo *Value : Range.vnis())
        if (!Value->isUnused() && Value->isPHIDef())
          for (const auto *From :
               LIS.getMBBFromIndex(Value->def)->predecessors())
            if (!LIS.isLiveOutOfMBB(Range, From))
              Missing[From].emplace_back(Reg, Range.LaneMask);
  }
  return Missing;
}

Snapshot::Snapshot(const MachineFunction &MF, const SpillHistory &Spills,
                   const LiveIntervals *Coalesced)
    : FirstNewSlot(MF.getFrameInfo().getObjectIndexEnd()) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  Classes.reserve(MRI.getNumVirtRegs());
  for (unsigned I : seq(MRI.getNumVirtRegs()))
    Classes.push_back(MRI.getRegClassOrNull(Register::index2VirtReg(I)));

  size_t NumInstrs = 1, NumOperands = MF.front().getLiveIns().size();
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      ++NumInstrs, NumOperands += MI.getNumOperands();
  Instrs.reserve(NumInstrs);
  Addresses.reserve(NumInstrs);
  Operands.reserve(NumOperands);
  LanesByBlock DeadAtEnd;
  if (Coalesced && MRI.subRegLivenessEnabled())
    DeadAtEnd = lanesMissingFromJoins(MRI, *Coalesced);

  for (const MachineBasicBlock &MBB : MF) {
    if (MBB.isEntryBlock() || MBB.isEHPad())
      addLiveIns(MBB);
    bool InMixedBundle = false;
    for (const MachineInstr &MI : MBB.instrs()) {
      if (!MI.isBundledWithPred()) {
        InMixedBundle = startsMixedBundle(MI);
        if (Coalesced && MRI.subRegLivenessEnabled() &&
            !MI.isDebugOrPseudoInstr())
          addUndefinedLanes(MI, *Coalesced);
      }
      if (isChecked(MI))
        add(MI, InMixedBundle, Spills.Slots);
      if (MI.isImplicitDef() || MI.isKill())
        if (auto Found = Spills.Abandoned.find(&MI);
            Found != Spills.Abandoned.end())
          addUndefined(MF, &MI, MachineOperand::CreateFI(Found->second));
    }
    auto Last = MBB.getLastNonDebugInstr();
    for (auto [Reg, Lanes] : DeadAtEnd.lookup(&MBB))
      addUndefined(MF, Last == MBB.end() ? nullptr : &*Last, Reg, Lanes);
    BlockEnds.push_back(Instrs.size());
  }
}

/// Adds an IMPLICIT_DEF that the function only implies.
void Snapshot::addUndefined(const MachineFunction &MF, const MachineInstr *At,
                            const MachineOperand &What) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  Instrs.push_back({.Desc = &TII.get(TargetOpcode::IMPLICIT_DEF),
                    .FirstOperand = uint32_t(Operands.size()),
                    .NumOperands = 1,
                    .What = Original::Undefined});
  Operands.push_back(What);
  Addresses.push_back(At);
}

void Snapshot::addUndefined(const MachineFunction &MF, const MachineInstr *At,
                            Register Reg, LaneBitmask Lanes) {
  SmallVector<unsigned> Parts;
  MF.getSubtarget().getRegisterInfo()->getCoveringSubRegIndexes(
      MF.getRegInfo().getRegClass(Reg), Lanes, Parts);
  for (unsigned Part : Parts) {
    MachineOperand Def = MachineOperand::CreateReg(Reg, /*isDef=*/true);
    Def.setSubReg(Part);
    addUndefined(MF, At, Def);
  }
}

void Snapshot::addUndefinedLanes(const MachineInstr &MI,
                                 const LiveIntervals &LIS) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  for (const MachineOperand &MO : const_mi_bundle_ops(MI)) {
    if (!MO.isReg() || !MO.isUse() || !MO.readsReg() ||
        !MO.getReg().isVirtual() || !LIS.hasInterval(MO.getReg()) ||
        !LIS.getInterval(MO.getReg()).hasSubRanges())
      continue;
    LaneBitmask Dead = MRI.getMaxLaneMaskForVReg(MO.getReg());
    if (MO.getSubReg())
      Dead &= TRI.getSubRegIndexLaneMask(MO.getSubReg());
    SlotIndex Index = LIS.getInstructionIndex(MI);
    for (const auto &Range : LIS.getInterval(MO.getReg()).subranges())
      if ((Range.LaneMask & Dead).any() && Range.liveAt(Index))
        Dead &= ~Range.LaneMask;
    if (Dead.any())
      addUndefined(*MI.getMF(), &MI, MO.getReg(), Dead);
  }
}

void Snapshot::addLiveIns(const MachineBasicBlock &MBB) {
  Original I{.FirstOperand = uint32_t(Operands.size()),
             .What = Original::LiveIns};
  for (const auto &LiveIn : MBB.liveins_dbg())
    Operands.push_back(MachineOperand::CreateReg(LiveIn.PhysReg, /*isDef=*/true,
                                                 /*isImp=*/true));
  I.NumOperands = Operands.size() - I.FirstOperand;
  Instrs.push_back(I);
  Addresses.push_back(nullptr);
}

/// Nothing follows values in reserved registers, so a move from or to one is a
/// plain definition or use, and this fails.
static bool setMove(Original &I, const MachineInstr &MI, unsigned To,
                    unsigned From) {
  I.To = To;
  I.From = From;
  return none_of(std::array{To, From}, [&](unsigned Index) {
    const MachineOperand &MO = MI.getOperand(Index);
    return MO.isReg() && !MO.getReg().isVirtual() &&
           (!MO.getReg() || MI.getMF()->getRegInfo().isReserved(MO.getReg()));
  });
}

/// Whether MI has only a def of a whole register, and a register use.
static bool isUnaryOperation(const MachineInstr &MI) {
  return MI.getNumOperands() == 2 && MI.getDesc().getNumOperands() == 2 &&
         MI.getDesc().getNumDefs() == 1 && !MI.getOperand(0).getSubReg() &&
         MI.getOperand(1).isReg();
}

void Snapshot::addSlotAccess(const MachineInstr &MI, unsigned Slot,
                             const BitVector &Slots) {
  Original &I = Instrs.back();
  if (auto Copy = asSlotCopy(MI, Slots)) {
    setMove(I, MI, 0, Copy->first);
    I.What = Original::Move;
    I.Bits = Copy->second.Bits;
    return;
  }
  std::optional<SlotAccess> Access = asSpillOrReload(MI, Slot);
  if (Access && Access->Alone &&
      (Access->IsStore ? setMove(I, MI, Slot, Access->Data[0])
                       : setMove(I, MI, Access->Data[0], Slot))) {
    I.What = Original::Move;
    I.Bits = Access->Form.Bits;
    return;
  }
  I.Removable = Access && !Access->IsStore;
  for (const MachineOperand &MO : MI.operands()) {
    if (!isSlot(MO, Slots))
      continue;
    auto [Reads, Writes] = readsAndWrites(MI, MO.getIndex());
    if (Reads)
      SlotReads.insert(I.FirstOperand + MO.getOperandNo());
    if (Writes)
      SlotWrites.insert(I.FirstOperand + MO.getOperandNo());
  }
}

void Snapshot::add(const MachineInstr &MI, bool InMixedBundle,
                   const BitVector &Slots) {
  const MachineFunction &MF = *MI.getMF();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  Addresses.push_back(&MI);
  Original &I = Instrs.emplace_back();
  I.Desc = &MI.getDesc();
  I.FirstOperand = Operands.size();
  I.NumOperands = MI.getNumOperands();
  I.InBundle = MI.isBundledWithPred();
  Operands.insert(Operands.end(), MI.operands_begin(), MI.operands_end());

  if (MI.isImplicitDef()) {
    I.What = Original::Undefined;
    return;
  }
  if (MI.isCopy()) {
    I.What = setMove(I, MI, 0, 1) && !InMixedBundle ? Original::Move
                                                    : Original::Opaque;
    I.Removable = true;
    // Slot coloring removes the spill of a stack pointer that was just
    // reloaded.
    Register Source = MI.getOperand(1).getReg();
    const MachineInstr *Previous = MI.getPrevNode();
    I.MoveIfRemoved = InMixedBundle || MI.getOperand(0).getReg() == Source ||
                      (Previous && Previous->isCopy() &&
                       Previous->getOperand(0).getReg() == Source);
    return;
  }
  if (int Slot = Slots.empty() ? -1 : findSlotOperand(MI, Slots); Slot >= 0)
    return addSlotAccess(MI, Slot, Slots);

  bool SawStore = false;
  I.Removable = MI.isSafeToMove(SawStore);
  SawStore = true;
  I.Repeatable = TII.isReMaterializable(MI) ||
                 (MI.canFoldAsLoad() && MI.isSafeToMove(SawStore));
  // The spiller takes a target's own moves between the parts of one register
  // for copies, and slot coloring removes those that became spill code.
  if (auto Copy = I.Removable ? TII.isCopyInstr(MI) : std::nullopt) {
    const MachineOperand &Def = *Copy->Destination, &Use = *Copy->Source;
    bool IsSameRegister = Def.getReg() == Use.getReg();
    I.MoveIfRemoved = setMove(I, MI, Def.getOperandNo(), Use.getOperandNo()) &&
                      (!I.Repeatable || IsSameRegister);
    I.IsIdentityCopy = IsSameRegister && Def.getReg().isVirtual() &&
                       Def.getSubReg() == Use.getSubReg() && !Use.isUndef();
  } else if (I.Removable && !I.Repeatable && isUnaryOperation(MI)) {
    I.MayBeUnmarkedMove = setMove(I, MI, 0, 1);
  }
}

unsigned Snapshot::ownerOf(unsigned Operand) const {
  return partition_point(Instrs,
                         [&](const Original &I) {
                           return I.FirstOperand + I.NumOperands <= Operand;
                         }) -
         Instrs.begin();
}

} // namespace rafuzz::checker
