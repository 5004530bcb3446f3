#include "oracles/checker/Lowering.h"
#include "oracles/checker/Constraints.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz::checker {

Lowering::Lowering(const MachineFunction &MF, const Snapshot &Before,
                   const Lineage &Kin, const BitVector &Slots)
    : MF(MF), Before(Before), Where(MF, Before, Kin), Kin(Kin), Slots(Slots),
      Positions(MF.getNumBlockIDs()), Exits(MF.size()) {
  if (MF.size() != Before.BlockEnds.size()) {
    Unsupported = "the allocator changed the control flow";
    return;
  }
  P.NumUnits = Where.FirstVirtual;
  P.NumPlaces = Where.End;
  P.Blocks.resize(MF.size());
  for (auto [Position, MBB] : enumerate(MF)) {
    Positions[MBB.getNumber()] = Position;
    P.Blocks[Position].Number = MBB.getNumber();
  }
  size_t Size = Before.Operands.size();
  P.Before.reserve(Size / 2);
  P.After.reserve(Size);
  P.Demands.reserve(Size / 2);
  Sites.reserve(Size / 2);
  Steps.reserve(2 * Before.Instrs.size() + 2 * MF.size());
  Steps.emplace_back();

  for (auto [MBB, End] : zip(MF, Before.BlockEnds))
    if (!Fault)
      lowerBlock(MBB, End);
  for (const MachineBasicBlock &MBB : MF)
    addEdges(MBB);
}

void Lowering::tick(Step S) {
  ++Now;
  Steps.push_back(S);
}

void Lowering::object(StringRef Signature, Step At, int Operand) {
  if (!Fault)
    Fault = {Signature, At, Operand};
}

void Lowering::lowerBlock(const MachineBasicBlock &MBB, unsigned End) {
  CurrentBlock = Positions[MBB.getNumber()];
  P.Blocks[CurrentBlock].Begin = Now + 1;
  if (MBB.isEntryBlock() || MBB.isEHPad()) {
    tick({nullptr, Next});
    clobber(MBB.getBeginClobberMask(&Where.TRI));
    if (MBB.isEHPad())
      clobber(Where.TRI.getCustomEHPadPreservedMask(MF));
    const Original &LiveIns = Before.Instrs[Next++];
    Pairs.assign(LiveIns.NumOperands, Itself);
    define(LiveIns, nullptr);
  }

  bool StartsBundle = true;
  for (const MachineInstr &MI : MBB.instrs()) {
    StartsBundle |= !MI.isBundledWithPred();
    if (!isChecked(MI))
      continue;
    Origin O = Kin.originOf(MI);
    // This is how the allocator deletes what it cannot erase.
    if (O.Is != Origin::None && MI.isKill() &&
        Before.Instrs[O.Is].Desc != &MI.getDesc())
      O = {};
    if (O.Is != Origin::None) {
      if (O.Is < Next || O.Is >= End)
        return object("an instruction has moved", {&MI, O.Is});
      catchUp(O.Is);
      ++Next;
    } else if (O.CloneOf != Origin::None ||
               (MI.isRematerializable() && !MI.isImplicitDef() &&
                findSlotOperand(MI, Slots) < 0)) {
      // A recomputation must come after the definition that it repeats. One
      // that is no clone may be spill code, and must not overtake a copy that
      // a later clone feeds.
      unsigned Position = Next;
      for (unsigned I = Next; I < std::min(O.Position, End) && !Kin.survives(I);
           ++I)
        if (O.CloneOf != Origin::None || Before.Instrs[I].Repeatable)
          Position = I + 1;
      catchUp(Position);
    }

    if (std::exchange(StartsBundle, false))
      tick({&MI, O.Is});
    if (!Slots.empty() && MI.mayLoadOrStore() && !staysInSlots(MI, Slots))
      object("an access leaves its spill slot", {&MI, O.Is});
    if (Where.G.hasAliasedParts())
      eraseAliasedParts(MI);
    if (O.Is != Origin::None)
      lowerOpaque(MI, O);
    else
      lowerInserted(MI, O);
    if (MI.isCall())
      Exits[CurrentBlock].first = Now + 1;
    if (MI.getOpcode() == TargetOpcode::INLINEASM_BR)
      Exits[CurrentBlock].second = Now + 1;
  }
  catchUp(End);
  if (const uint32_t *Mask = MBB.getEndClobberMask(&Where.TRI)) {
    tick({});
    clobber(Mask);
  }
  P.Blocks[CurrentBlock].End = Now + 1;
}

static bool names(const MachineInstr &MI, const MachineBasicBlock &Target) {
  return any_of(MI.operands(), [&](const MachineOperand &MO) {
    return MO.isMBB() && MO.getMBB() == &Target;
  });
}

/// The target's flag alone may be due to another block's asm goto.
static bool asmGoesTo(const MachineBasicBlock &MBB,
                      const MachineBasicBlock &Target) {
  return Target.isInlineAsmBrIndirectTarget() &&
         any_of(MBB, [&](const MachineInstr &MI) {
           return MI.getOpcode() == TargetOpcode::INLINEASM_BR &&
                  names(MI, Target);
         });
}

/// Whether the block also gets to a target of its asm goto by running to its
/// end.
static bool alsoContinuesTo(const MachineBasicBlock &MBB,
                            const MachineBasicBlock &Target) {
  for (const MachineInstr &MI : MBB.terminators())
    if (MI.getOpcode() != TargetOpcode::INLINEASM_BR && names(MI, Target))
      return true;
  return MBB.isLayoutSuccessor(&Target) && !MBB.back().isBarrier() &&
         all_of(MBB.successors(), [&](const MachineBasicBlock *Successor) {
           return asmGoesTo(MBB, *Successor);
         });
}

void Lowering::addEdges(const MachineBasicBlock &MBB) {
  uint32_t From = Positions[MBB.getNumber()];
  auto [Unwinds, AsmGoto] = Exits[From];
  for (const MachineBasicBlock *To : MBB.successors()) {
    Time Early = To->isEHPad() ? Unwinds : asmGoesTo(MBB, *To) ? AsmGoto : 0;
    auto &Edges = P.Blocks[Positions[To->getNumber()]].Predecessors;
    if (Early)
      Edges.push_back({From, Early});
    if (!Early || (!To->isEHPad() && alsoContinuesTo(MBB, *To)))
      Edges.push_back({From, P.Blocks[From].End});
  }
}

/// Lowers the snapshot's instructions up to Position. None has a counterpart.
void Lowering::catchUp(unsigned Position) {
  for (; Next < Position; ++Next) {
    const Original &I = Before.Instrs[Next];
    if (!I.InBundle)
      tick({nullptr, Next});
    lowerRemoved(I);
  }
}

void Lowering::lowerRemoved(const Original &I) {
  if (I.What != Original::Opaque || I.MoveIfRemoved ||
      (I.MayBeUnmarkedMove && isUnmarkedMove(*I.Desc, MF)))
    return lowerOriginalMove(I);
  if (!I.Removable && !I.Repeatable &&
      I.Desc->getOpcode() != TargetOpcode::KILL) {
    // Slot coloring also cleans up spill code that came with the input.
    if (any_of(Before.operands(I), [&](const MachineOperand &MO) {
          return MO.isFI() && !isSlot(MO, Slots) &&
                 MF.getFrameInfo().isSpillSlotObjectIndex(MO.getIndex());
        }))
      Unsupported = "spill code of the input was removed";
    object("an instruction with side effects is gone", {nullptr, Next});
  }
  Pairs.assign(I.NumOperands, Unpaired);
  define(I, nullptr);
}

void Lowering::lowerOriginalMove(const Original &I) {
  ArrayRef<MachineOperand> Operands = Before.operands(I);
  undefineRest(Operands);
  bool Moves = I.What != Original::Undefined &&
               !(Operands[I.From].isReg() && Operands[I.From].isUndef());
  eraseImplicit(P.Before, Operands);
  for (const MachineOperand &MO : Operands)
    if (MO.isReg() && MO.isDef() && MO.isImplicit() && MO.getReg().isVirtual())
      erase(P.Before, Where.value(MO));
  if (!Moves)
    return erase(P.Before, Where.value(Operands[I.To]));
  Spans From = Where.value(Operands[I.From]).Bits;
  if (I.Bits < bitsOf(From))
    resize(From, I.Bits);
  move(P.Before, Where.value(Operands[I.To]), From);
}

void Lowering::lowerSlotAccess(const MachineInstr &MI, unsigned Slot,
                               const SlotAccess &Access) {
  // An earlier run may have folded a narrower load, which was judged then.
  Format Form = MI.getOperand(Slot).getIndex() < Before.FirstNewSlot
                    ? Format()
                    : Access.Form;
  Span Memory = Where.slot(MI.getOperand(Slot));
  if (Access.IsStore)
    erase(P.After, {{Memory}});
  unsigned Size = Access.Form.Bits / Access.Data.size();
  for (auto [Position, Index] : enumerate(Access.Data)) {
    const MachineOperand &MO = MI.getOperand(Index);
    Span Part = Memory.slice(Position * Size, Size);
    if (!Access.IsStore)
      move(P.After, Where.location(MO), Part, {}, Form);
    else if (!MO.isUndef())
      move(P.After, {{Part}}, Where.location(MO).Bits, Form);
  }
}

void Lowering::lowerCopy(const MachineInstr &MI) {
  auto Operand = [&](unsigned Index) {
    Shape S = Where.location(MI.getOperand(Index));
    MCRegister Phys = Where.physical(MI.getOperand(Index));
    if (S.RestOfLane && Phys && copiesWholeLane(MI, Phys))
      S.Bits.back().End += std::exchange(S.RestOfLane, 0);
    return S;
  };
  move(P.After, Operand(0), Operand(1).Bits);
}

static bool isPlainCopy(const MachineInstr &MI, const TargetInstrInfo &TII) {
  return MI.isCopy() ||
         (MI.getFlag(MachineInstr::LRSplit) && TII.isCopyInstr(MI));
}

void Lowering::lowerInserted(const MachineInstr &MI, const Origin &O) {
  eraseImplicit(P.After, {MI.operands_begin(), MI.operands_end()});
  // A KILL is no code, and what it defines is good only if it was there before.
  if (MI.isKill() && MI.getNumOperands() > 1 && MI.getOperand(1).isReg() &&
      MI.getOperand(1).readsReg() && MI.getOperand(0).isReg() &&
      MI.getOperand(0).isDef() &&
      MI.getOperand(0).getReg() == MI.getOperand(1).getReg())
    return lowerCopy(MI);
  for (MCPhysReg Reg : MI.getDesc().implicit_defs())
    erase(P.After, Where.G.shape(Reg));
  auto Definitions =
      make_filter_range(MI.explicit_operands(), [](const MachineOperand &MO) {
        return MO.isReg() && MO.isDef() && MO.getReg();
      });
  if (MI.isKill() || MI.isImplicitDef() ||
      (MI.isCopy() && MI.getOperand(1).isUndef())) {
    for (const MachineOperand &MO : Definitions)
      erase(P.After, Where.location(MO));
    return;
  }
  for (const MachineOperand &MO : Definitions)
    if (MCRegister Phys = Where.physical(MO);
        Phys && Where.TRI.isArtificial(Phys))
      object(ArtificialCopySignature, {&MI});
    else if (Phys && Where.MRI.isReserved(Phys))
      object("a reserved register is overwritten", {&MI}, MO.getOperandNo());

  if (isPlainCopy(MI, *MF.getSubtarget().getInstrInfo()))
    return lowerCopy(MI);
  int Slot = findSlotOperand(MI, Slots);
  if (Slot >= 0 && O.CloneOf == Origin::None) {
    if (std::optional<Violation> V = checkSpillClasses(Where, MI))
      object(V->Signature, {&MI}, V->Operand);
    if (auto Copy = asSlotCopy(MI, Slots)) {
      auto [From, Form] = *Copy;
      // A half has a slot of 32 bits too, but is stored and loaded as 16.
      Format Kept = Form.Bits == 32 ? Format() : Form;
      return move(P.After, Where.location(MI.getOperand(0)),
                  Where.slot(MI.getOperand(From)).slice(0, Form.Bits), Kept,
                  Kept);
    }
    if (std::optional<SlotAccess> Access = asSpillOrReload(MI, Slot))
      return lowerSlotAccess(MI, Slot, *Access);
  }

  if (O.CloneOf == Origin::None && Slot < 0 &&
      (MI.mayStore() || MI.isCall() || MI.isTerminator()))
    object("a new instruction has side effects", {&MI});
  auto Compute = [&](const MachineOperand &MO) {
    Shape To = Where.location(MO);
    unsigned Rest =
        Where.MRI.subRegLivenessEnabled() ? To.RestOfLane : To.RestOfUnit;
    write(P.After, Effect::Recompute, Computations.size(), To.Bits,
          bitsOf(To.Bits) + Rest);
    Computations.push_back({&MI, int(MO.getOperandNo()), Now});
  };
  for_each(Definitions, Compute);
  if (Slot >= 0 && MI.mayStore())
    Compute(MI.getOperand(Slot));
}

} // namespace rafuzz::checker
