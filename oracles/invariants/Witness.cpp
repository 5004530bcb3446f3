#include "oracles/invariants/Witness.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterClassInfo.h"

namespace rafuzz {

static const StringMap<MCRegister> &
registersByName(const TargetRegisterInfo &TRI) {
  static DenseMap<const TargetRegisterInfo *, StringMap<MCRegister>> Tables;
  StringMap<MCRegister> &Table = Tables[&TRI];
  if (Table.empty())
    for (unsigned Reg : seq(1U, TRI.getNumRegs()))
      Table[TRI.getName(Reg)] = Reg;
  return Table;
}

namespace {
/// Who holds each register unit as one instruction reads, and as it writes.
class Claims {
public:
  explicit Claims(const TargetRegisterInfo &TRI) : TRI(TRI) {
    Reading.resize(TRI.getNumRegUnits());
    Writing.resize(TRI.getNumRegUnits());
  }

  void nextInstruction() { ++Instruction; }

  bool claim(const MachineOperand &MO, MCRegister Phys) {
    bool Reads = MO.readsReg() || MO.isEarlyClobber();
    return (!Reads || take(Reading, MO.getReg(), Phys)) &&
           (!MO.isDef() || take(Writing, MO.getReg(), Phys));
  }

private:
  struct Claim {
    uint64_t Instruction = 0;
    Register Holder;
  };

  bool take(MutableArrayRef<Claim> Side, Register Reg, MCRegister Phys) {
    for (MCRegUnit Unit : TRI.regunits(Phys)) {
      Claim &C = Side[unsigned(Unit)];
      if (C.Instruction == Instruction && C.Holder != Reg &&
          (Reg.isVirtual() || C.Holder.isVirtual()))
        return false;
      C = {Instruction, Reg};
    }
    return true;
  }

  const TargetRegisterInfo &TRI;
  // Static, so that no case pays for clearing them.
  static inline uint64_t Instruction = 0;
  static inline std::vector<Claim> Reading, Writing;
};
} // namespace

bool witnessFits(const Allocation &A, ArrayRef<std::string> Witness) {
  if (Witness.empty())
    return false;
  const MachineRegisterInfo &MRI = A.MF.getRegInfo();
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  const StringMap<MCRegister> &Names = registersByName(TRI);
  Claims Taken(TRI);
  for (const MachineBasicBlock &MBB : A.MF) {
    for (const MachineInstr &MI : MBB) {
      if (MI.isDebugInstr())
        continue;
      Taken.nextInstruction();
      SmallVector<std::pair<Register, MCRegister>, 32> Homes;
      for (const MachineOperand &MO : MI.operands()) {
        if (!MO.isReg() || !MO.getReg())
          continue;
        Register Reg = MO.getReg();
        if (Reg.isPhysical()) {
          if (!Taken.claim(MO, Reg))
            return false;
          continue;
        }
        if (Witness.empty())
          return false;
        MCRegister Phys = Names.lookup(Witness.consume_front());
        Homes.emplace_back(Reg, Phys);
        if (any_of(Homes,
                   [&](auto Home) {
                     return Home.first == Reg && Home.second != Phys;
                   }) ||
            !is_contained(A.Classes.getOrder(MRI.getRegClass(Reg)),
                          Phys.id()) ||
            !Taken.claim(MO, Phys))
          return false;
      }
    }
  }
  return Witness.empty();
}

} // namespace rafuzz
