#include "allocator/remat/Rematerializer.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz {

Rematerializer::Rematerializer(MachineFunction &MF, Regions &Layout,
                               LiveIntervals &LIS)
    : Layout(Layout), LIS(LIS), MRI(MF.getRegInfo()),
      TII(*MF.getSubtarget().getInstrInfo()) {
  DenseSet<const MachineInstr *> Covered;
  for (unsigned Region : seq(Layout.size()))
    for (MachineInstr &MI : Layout.withBoundary(Region))
      Covered.insert(&MI);

  for (unsigned Region : seq(Layout.size())) {
    for (MachineInstr &MI : Layout.instructions(Region)) {
      if (!canRepeat(MI))
        continue;
      Register Reg = MI.getOperand(0).getReg();
      if (MRI.use_nodbg_empty(Reg) ||
          !all_of(MRI.use_nodbg_instructions(Reg),
                  [&](MachineInstr &User) { return Covered.contains(&User); }))
        continue;
      Nodes[Reg] = {Reg, &MI, Region};
      VersionsOf[Reg].insert(Reg);
    }
  }
}

bool Rematerializer::canRepeat(const MachineInstr &MI) const {
  if (!TII.isReMaterializable(MI))
    return false;
  Register Reg = MI.getOperand(0).getReg();
  return Reg.isVirtual() && MRI.hasOneDef(Reg) &&
         !MI.findRegisterUseOperand(Reg, /*TRI=*/nullptr) &&
         all_of(drop_begin(MI.operands()), [&](const MachineOperand &MO) {
           if (!MO.isReg() || !MO.getReg())
             return true;
           // The target avoids such a def where the register is in use.
           if (MO.isDef())
             return MO.getReg().isPhysical() && MO.isDead();
           return MO.getReg().isVirtual() ||
                  MRI.isConstantPhysReg(MO.getReg()) || TII.isIgnorableUse(MO);
         });
}

Register Rematerializer::originOf(Register Reg) const {
  NodeInfo Info = Nodes.lookup(Reg);
  return Info.Def ? Info.Origin : Register();
}

Register Rematerializer::nodeOf(const MachineInstr &MI) const {
  if (!MI.getNumOperands() || !MI.getOperand(0).isReg())
    return {};
  Register Reg = MI.getOperand(0).getReg();
  return Nodes.lookup(Reg).Def == &MI ? Reg : Register();
}

SmallSetVector<Register, 4>
Rematerializer::dependenciesOf(Register Node) const {
  SmallSetVector<Register, 4> Dependencies;
  for (const MachineOperand &MO : defOf(Node).all_uses())
    if (originOf(MO.getReg()))
      Dependencies.insert(MO.getReg());
  return Dependencies;
}

void Rematerializer::invalidateOperands(const MachineInstr &MI) {
  for (const MachineOperand &MO : MI.operands()) {
    if (MO.isReg() && MO.getReg().isVirtual())
      Stale.insert(MO.getReg());
    else if (MO.isReg() && MO.isDef())
      LIS.removeAllRegUnitsForPhysReg(MO.getReg());
  }
}

/// The node's def has just been put in front of At.
void Rematerializer::adopt(Register Node, Register Origin, Position At) {
  MachineInstr &Def = *std::prev(At.Before);
  Nodes[Node] = {Origin, &Def, At.Region};
  VersionsOf[Origin].insert(Node);
  Layout.noteInserted(At);
  LIS.InsertMachineInstrInMaps(Def);
  invalidateOperands(Def);
}

Register Rematerializer::rematerialize(Register Root, Position At,
                                       Substitutes &Versions) {
  for (Register Dependency : dependenciesOf(Root))
    if (!Versions.contains(Dependency))
      rematerialize(Dependency, At, Versions);

  Register Copy = MRI.cloneVirtualRegister(Root);
  TII.reMaterialize(Layout.block(At.Region), At.Before, Copy, /*SubIdx=*/0,
                    defOf(Root));
  for (MachineOperand &MO : std::prev(At.Before)->all_uses())
    if (Register Version = Versions.lookup(MO.getReg()))
      MO.setReg(Version);
  adopt(Copy, originOf(Root), At);
  Versions[Root] = Copy;
  for (Listener *L : Listeners)
    L->created(Copy);
  return Copy;
}

void Rematerializer::redirect(MachineInstr &User, Register From, Register To) {
  if (!originOf(From) || originOf(From) != originOf(To))
    reportFatalInternalError("a user is sent to an unrelated register");
  for (MachineOperand &MO : User.all_uses())
    if (MO.getReg() == From)
      MO.setReg(To);
  Stale.insert(From);
  Stale.insert(To);
  for (Listener *L : Listeners)
    L->redirected(User, From, To);
}

void Rematerializer::erase(Register Node) {
  if (!MRI.use_nodbg_empty(Node))
    reportFatalInternalError("a register is erased while it has users");
  for (Listener *L : Listeners)
    L->erasing(Node);
  MachineInstr &Def = *std::exchange(Nodes[Node].Def, nullptr);
  invalidateOperands(Def);
  Layout.noteLeaving(Def);
  LIS.RemoveMachineInstrFromMaps(Def);
  Def.eraseFromParent();
}

void Rematerializer::eraseIfUnused(Register Node) {
  if (!originOf(Node) || !MRI.use_nodbg_empty(Node))
    return;
  SmallSetVector<Register, 4> Dependencies = dependenciesOf(Node);
  erase(Node);
  for (Register Dependency : Dependencies)
    eraseIfUnused(Dependency);
}

void Rematerializer::recreate(Register Node, MachineInstr &Def, Position At) {
  Register Origin = Nodes.at(Node).Origin;
  const auto &Versions = VersionsOf.at(Origin);
  const auto *Survivor =
      find_if(Versions, [&](Register Version) { return originOf(Version); });
  if (originOf(Node) || Survivor == Versions.end())
    reportFatalInternalError("a register cannot be re-created");

  // A pinned register may have been split since. The survivor's operands went
  // along with the value, so they know its present name.
  for (MachineOperand &MO : Def.all_uses())
    if (MO.getReg().isVirtual() && !Nodes.contains(MO.getReg()))
      MO.setReg(defOf(*Survivor).getOperand(MO.getOperandNo()).getReg());
  Layout.block(At.Region).insert(At.Before, &Def);
  adopt(Node, Origin, At);
}

void Rematerializer::updateLiveIntervals() {
  for (Register Reg : Stale.takeVector()) {
    if (LIS.hasInterval(Reg))
      LIS.removeInterval(Reg);
    if (MRI.reg_nodbg_empty(Reg))
      continue;
    LiveInterval &LI = LIS.createAndComputeVirtRegInterval(Reg);
    // A scheduler that reorders the defs of a super-register keeps its interval
    // in one piece. Computed afresh, a def of dead lanes can be a piece apart.
    SmallVector<LiveInterval *> Pieces;
    LIS.splitSeparateComponents(LI, Pieces);
  }
}

} // namespace rafuzz
