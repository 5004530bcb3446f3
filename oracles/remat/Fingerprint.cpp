#include "oracles/remat/Fingerprint.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/MachineStableHash.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz {

static bool isVirtual(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg().isVirtual();
}

/// All of an instruction but the names of its virtual registers, and their kill
/// and dead flags, which the verifier checks against the intervals.
static hash_code hashForm(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  hash_code Hash = hash_combine(MI.getOpcode(), MI.getFlags(),
                                MI.getNumMemOperands(), bool(MI.getDebugLoc()));
  for (const MachineOperand &MO : MI.operands()) {
    if (MO.isReg())
      Hash = hash_combine(Hash, MO.getSubReg(), MO.isDef(), MO.isImplicit(),
                          MO.isUndef(), MO.isEarlyClobber(), MO.isTied());
    if (isVirtual(MO))
      Hash = hash_combine(Hash, MRI.getRegClass(MO.getReg())->getID());
    else if (MO.isMBB())
      Hash = hash_combine(Hash, MO.getMBB()->getNumber());
    else
      Hash = hash_combine(Hash, stableHashValue(MO), MO.isReg() && MO.isDead());
  }
  return Hash;
}

namespace {

/// Tells which component of its register each operand belongs to, and what
/// value it reads.
class Webs {
public:
  Webs(const MachineFunction &MF, LiveIntervals &LIS,
       const FreshLiveness &Fresh);

  /// Numbered in the order in which they are asked for. Zero for no value.
  unsigned numberOf(const MachineOperand &MO);
  /// It computes the only value of a web, and could do so anywhere.
  bool isRepeatable(const MachineInstr &MI) const;
  /// The form of MI, and the values that it reads.
  hash_code expressionOf(const MachineInstr &MI);

private:
  struct Web {
    SmallVector<SlotIndex, 1> Defs;
    unsigned Number = 0;
  };
  struct Access {
    unsigned Web;
    const VNInfo *Value;
  };

  hash_code valueOf(const MachineOperand &MO);

  LiveIntervals &LIS;
  const TargetInstrInfo &TII;
  SmallVector<Web, 0> All;
  unsigned Numbered = 0;
  DenseMap<const MachineOperand *, Access> Accesses;
  /// What each instruction computes. One that cannot be repeated is known by
  /// its place among its like.
  DenseMap<const MachineInstr *, hash_code> Results;
};

} // namespace

Webs::Webs(const MachineFunction &MF, LiveIntervals &LIS,
           const FreshLiveness &Fresh)
    : LIS(LIS), TII(*MF.getSubtarget().getInstrInfo()) {
  ConnectedVNInfoEqClasses Components(LIS);
  for (const LiveInterval &LI : Fresh.intervals()) {
    unsigned First = All.size();
    All.resize(First + Components.Classify(LI));
    for (const VNInfo *Value : LI.valnos)
      if (!Value->isUnused() && !Value->isPHIDef())
        All[First + Components.getEqClass(Value)].Defs.push_back(Value->def);
    for (const MachineOperand &MO :
         MF.getRegInfo().reg_nodbg_operands(LI.reg())) {
      LiveQueryResult Query =
          LI.Query(LIS.getInstructionIndex(*MO.getParent()));
      if (const VNInfo *Value =
              MO.readsReg() ? Query.valueIn() : Query.valueDefined())
        Accesses[&MO] = {First + Components.getEqClass(Value), Value};
    }
  }
  unsigned Ordinal = 0;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (!MI.isDebugInstr() && !isRepeatable(MI))
        Results[&MI] = hash_value(Ordinal++);
}

unsigned Webs::numberOf(const MachineOperand &MO) {
  auto Known = Accesses.find(&MO);
  if (Known == Accesses.end())
    return 0;
  unsigned &Number = All[Known->second.Web].Number;
  if (!Number)
    Number = ++Numbered;
  return Number;
}

bool Webs::isRepeatable(const MachineInstr &MI) const {
  if (!TII.isReMaterializable(MI))
    return false;
  auto Def = Accesses.find(&MI.getOperand(0));
  return Def != Accesses.end() && All[Def->second.Web].Defs.size() == 1;
}

hash_code Webs::valueOf(const MachineOperand &MO) {
  auto Known = Accesses.find(&MO);
  if (Known == Accesses.end())
    return 0;
  const auto &[WebIndex, Value] = Known->second;
  const auto &Defs = All[WebIndex].Defs;
  if (Defs.empty())
    return 0;
  // A merge is known by its block, and by the first def of its web.
  const MachineInstr &Def = *LIS.getInstructionFromIndex(
      Value->isPHIDef() ? *min_element(Defs) : Value->def);
  // The entry is made first, in case a broken function reads in a circle.
  if (Results.try_emplace(&Def, 0).second) {
    hash_code Expression = expressionOf(Def);
    Results[&Def] = Expression;
  }
  return hash_combine(
      Results[&Def], Def.findRegisterDefOperandIdx(MO.getReg(), nullptr),
      Value->isPHIDef() ? LIS.getMBBFromIndex(Value->def)->getNumber() : -1);
}

hash_code Webs::expressionOf(const MachineInstr &MI) {
  // A target may repeat a constant with another instruction.
  if (int64_t Constant;
      isRepeatable(MI) &&
      TII.getConstValDefinedInReg(MI, MI.getOperand(0).getReg(), Constant))
    return hash_combine(Constant, MI.getOperand(0).getSubReg());
  hash_code Hash = hashForm(MI);
  for (const MachineOperand &MO : MI.operands())
    if (isVirtual(MO) && MO.readsReg())
      Hash = hash_combine(Hash, valueOf(MO));
  return Hash;
}

Fingerprint::Fingerprint(const MachineFunction &MF, const Regions &Layout,
                         LiveIntervals &LIS, const FreshLiveness &Fresh) {
  DenseMap<const MachineInstr *, unsigned> RegionOf;
  for (unsigned Region : seq(Layout.size()))
    for (const MachineInstr &MI : Layout.instructions(Region))
      RegionOf[&MI] = Region + 1;

  Webs Values(MF, LIS, Fresh);
  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineInstr &MI : MBB) {
      hash_code Place = hash_combine(MBB.getNumber(), RegionOf.lookup(&MI));
      hash_code Hash = hash_combine(Place, hashForm(MI));
      for (const MachineOperand &MO : MI.operands())
        if (isVirtual(MO))
          Hash = hash_combine(Hash, Values.numberOf(MO));
      Code.push_back({Hash, MI.getOpcode(), &MI});
      if (!MI.isDebugInstr() && !Values.isRepeatable(MI))
        Reads.push_back({hash_combine(Place, Values.expressionOf(MI)),
                         MI.getOpcode(), &MI});
    }
  }
}

} // namespace rafuzz
