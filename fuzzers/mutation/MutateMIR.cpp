#include "fuzzers/mutation/Mutation.h"
#include "support/LLVMVersions.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/InlineAsm.h"

namespace rafuzz {

static bool isVirtual(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg().isVirtual();
}

/// It can be copied and spilled, so it may stay alive for longer.
static bool isMovable(const MachineRegisterInfo &MRI, Register Reg) {
  const TargetRegisterClass *Class = MRI.getRegClassOrNull(Reg);
  return Class && Class->isAllocatable() &&
         !Class->expensiveOrImpossibleToCopy();
}

namespace {

class MIRMutator {
public:
  MIRMutator(ByteSource &Bytes, MachineFunction &MF)
      : Bytes(Bytes), MF(MF), MRI(MF.getRegInfo()),
        TII(*MF.getSubtarget().getInstrInfo()), Dominators(MF) {
    for (MachineBasicBlock &MBB : MF) {
      if (!Dominators.isReachableFromEntry(&MBB))
        continue;
      // A landing pad does not see what follows the call that leads to it.
      bool Leaves = MBB.hasEHPadSuccessor() || MBB.mayHaveInlineAsmBr();
      for (auto I = MBB.SkipPHIsLabelsAndDebug(MBB.begin());; ++I) {
        Places.push_back({&MBB, I});
        if (I == MBB.end() || I->isTerminator() ||
            (Leaves && (I->isCall() || I->isLabel() || I->isInlineAsm())))
          break;
      }
    }
  }

  void mutate(const MachineFunction &Donor) {
    if (Places.empty())
      return;
    Here = Bytes.pick(Places);
    switch (Bytes.below(6)) {
    case 0:
      if (Register Reg = drawRegister())
        keepAlive(Reg);
      return;
    case 1:
      return addPressure();
    case 2:
      return addClobbers();
    case 3:
      return addCopy();
    case 4:
      return reweigh();
    default:
      return splice(Donor);
    }
  }

private:
  struct Place {
    MachineBasicBlock *Block;
    MachineBasicBlock::iterator Before;
  };

  /// One that has a value here, on every path. Invalid if there is none.
  Register drawRegister(const TargetRegisterClass *Class = nullptr) {
    SmallVector<Register> Fitting;
    for (auto *Node = Dominators.getNode(Here.Block); Node;
         Node = Node->getIDom()) {
      MachineBasicBlock &MBB = *Node->getBlock();
      if (&MBB != Here.Block &&
          (MBB.hasEHPadSuccessor() || MBB.mayHaveInlineAsmBr()))
        continue;
      for (MachineInstr &MI : make_range(
               MBB.begin(),
               &MBB == Here.Block ? Here.Before : MBB.getFirstTerminator()))
        for (const MachineOperand &MO : MI.all_defs())
          if (isVirtual(MO) && isMovable(MRI, MO.getReg()) &&
              (!Class || Class == MRI.getRegClass(MO.getReg())))
            Fitting.push_back(MO.getReg());
    }
    return Fitting.empty() ? Register() : Bytes.pick(Fitting);
  }

  void addAsm(Place At, InlineAsm::Kind Kind, Register Reg,
              OperandFlags Flags) {
    InlineAsm::Flag Group(Kind, 1);
    if (Reg.isVirtual())
      Group.setRegClass(MRI.getRegClass(Reg)->getID());
    BuildMI(*At.Block, At.Before, DebugLoc(), TII.get(TargetOpcode::INLINEASM))
        .addExternalSymbol("")
        .addImm(InlineAsm::Extra_HasSideEffects)
        .addImm(Group)
        .addReg(Reg, Flags);
    MF.setHasInlineAsm(true);
  }

  /// The flags that end a value may be wrong once there is a new use.
  void forgetEnds(Register Reg) {
    MRI.clearKillFlags(Reg);
    for (MachineOperand &Def : MRI.def_operands(Reg))
      Def.setIsDead(false);
  }

  /// Reads Reg here, or in a block that this one dominates.
  void keepAlive(Register Reg) {
    Place Later = Here;
    for (unsigned Tries = 4; Tries-- && Later.Block == Here.Block;)
      if (Place Other = Bytes.pick(Places);
          Dominators.properlyDominates(Here.Block, Other.Block) ||
          (Other.Block == Here.Block && follows(Other)))
        Later = Other;
    forgetEnds(Reg);
    addAsm(Later, InlineAsm::Kind::RegUse, Reg, {});
  }

  bool follows(Place Other) const {
    auto I = Here.Before;
    while (I != Other.Before && I != Here.Block->end())
      ++I;
    return I == Other.Before;
  }

  Register define(const TargetRegisterClass *Class) {
    Register Reg = MRI.createVirtualRegister(Class);
    addAsm(Here, InlineAsm::Kind::RegDef, Reg, RegState::Define);
    return Reg;
  }

  Register copy(Register From) {
    Register To = MRI.cloneVirtualRegister(From);
    forgetEnds(From);
    BuildMI(*Here.Block, Here.Before, DebugLoc(), TII.get(TargetOpcode::COPY),
            To)
        .addReg(From);
    return To;
  }

  void addPressure() {
    if (Register Like = drawRegister())
      for (unsigned N = Bytes.between(1, 16); N--;)
        keepAlive(define(MRI.getRegClass(Like)));
  }

  bool isFree(MCRegister Phys) const {
    return Here.Block->computeRegisterLiveness(MRI.getTargetRegisterInfo(),
                                               Phys, Here.Before, 1000) ==
           MachineBasicBlock::LQR_Dead;
  }

  void addClobbers() {
    Register Like = drawRegister();
    if (!Like)
      return;
    unsigned Share = Bytes.pick({20U, 60U, 100U});
    for (MCPhysReg Phys : MRI.getRegClass(Like)->getRegisters().take_front(32))
      if (Bytes.percent(Share) && MRI.isAllocatable(Phys) && isFree(Phys))
        addAsm(Here, InlineAsm::Kind::Clobber, Phys,
               RegState::ImplicitDefine | RegState::Dead |
                   RegState::EarlyClobber);
  }

  void addCopy() {
    if (Register From = drawRegister())
      keepAlive(copy(From));
  }

  void reweigh() {
    if (!Here.Block->hasSuccessorProbabilities())
      return;
    for (auto *I = Here.Block->succ_begin(); I != Here.Block->succ_end(); ++I)
      Here.Block->setSuccProbability(I, {1U << Bytes.below(12), 1U << 12});
    Here.Block->normalizeSuccProbs();
  }

  /// It computes with registers and nothing else.
  bool fitsHere(const MachineInstr &MI) const {
    if (!MI.isInlineAsm() &&
        (MI.isCall() || MI.mayLoadOrStore() || MI.hasUnmodeledSideEffects() ||
         (MI.getOpcode() <= TargetOpcode::GENERIC_OP_END && !MI.isCopy())))
      return false;
    return !MI.isTerminator() && !MI.isBundled() && !TII.isFrameInstr(MI) &&
           all_of(MI.operands(), [&](const MachineOperand &MO) {
             if (!MO.isReg())
               return MO.isImm() || (MI.isInlineAsm() && MO.isSymbol());
             if (isVirtual(MO))
               // A register that is read and then written anew has two values.
               return isMovable(MI.getMF()->getRegInfo(), MO.getReg()) &&
                      (MO.isUse() || MO.readsReg() || MO.isTied() ||
                       !MI.readsVirtualRegister(MO.getReg()));
             return !MO.getReg() ||
                    (MO.isUse() ? MRI.isReserved(MO.getReg())
                                : MO.isDead() && isFree(MO.getReg()));
           });
  }

  void splice(const MachineFunction &Donor) {
    const MachineRegisterInfo &Theirs = Donor.getRegInfo();
    if (Theirs.isSSA() != MRI.isSSA() ||
        &Donor.getSubtarget() != &MF.getSubtarget() ||
        Donor.getProperties().hasTiedOpsRewritten() !=
            MF.getProperties().hasTiedOpsRewritten())
      return;
    SmallVector<const MachineInstr *> Portable;
    for (const MachineInstr &MI : Bytes.pick(Donor))
      if (fitsHere(MI))
        Portable.push_back(&MI);
    DenseMap<Register, Register> Names;
    size_t First = Bytes.below(Portable.size());
    for (const MachineInstr *MI :
         ArrayRef(Portable).drop_front(First).take_front(Bytes.between(1, 8)))
      clone(*MI, Names);
  }

  void clone(const MachineInstr &MI, DenseMap<Register, Register> &Names) {
    // Each instruction gets registers of its own, so every interval is
    // connected.
    DenseMap<Register, Register> Own;
    for (const MachineOperand &MO :
         make_filter_range(MI.operands(), isVirtual)) {
      if (Own.contains(MO.getReg()))
        continue;
      const TargetRegisterClass *Class =
          MI.getMF()->getRegInfo().getRegClass(MO.getReg());
      Register Source = Names.contains(MO.getReg()) ? Names[MO.getReg()]
                                                    : drawRegister(Class);
      // An existing value may lack the lanes that a subregister operand reads.
      Own[MO.getReg()] = !MI.readsVirtualRegister(MO.getReg())
                             ? MRI.createVirtualRegister(Class)
                         : Source && !MO.getSubReg() ? copy(Source)
                                                     : define(Class);
    }
    MachineInstr *Clone =
        MF.CreateMachineInstr(MI.getDesc(), DebugLoc(), /*NoImplicit=*/true);
    Here.Block->insert(Here.Before, Clone);
    MF.setHasInlineAsm(MF.hasInlineAsm() || MI.isInlineAsm());
    for (auto [Number, MO] : enumerate(MI.operands())) {
      Clone->addOperand(MF, MO);
      MachineOperand &Added = Clone->getOperand(Number);
      if (isVirtual(MO))
        Added.setReg(Own[MO.getReg()]);
      if (MO.isReg() && MO.isUse() && MO.isTied() && !Added.isTied())
        Clone->tieOperands(MI.findTiedOperandIdx(Number), Number);
    }
    for (const MachineOperand &MO : make_filter_range(MI.all_defs(), isVirtual))
      keepAlive(Names[MO.getReg()] = Own[MO.getReg()]);
  }

  ByteSource &Bytes;
  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;
  MachineDominatorTree Dominators;
  std::vector<Place> Places;
  Place Here = {};
};

} // namespace

void mutateMIR(ByteSource &Bytes, MachineFunction &MF,
               const MachineFunction &Donor) {
  if (MF.empty() || Donor.empty() || !MF.getRegInfo().tracksLiveness())
    return;
  MIRMutator Mutator(Bytes, MF);
  for (unsigned N = 1 << Bytes.below(5); N--;)
    Mutator.mutate(Donor);
}

} // namespace rafuzz
