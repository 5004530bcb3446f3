// Which instruction of the snapshot each present one stands for.
//
// Greedy deletes, replaces and clones instructions, and their memory is reused,
// so they are followed by slot index while it runs. The passes after it make no
// instructions, so from then on an address will do.
//
// Lineage only tells the checker what to compare. A wrong answer can make it
// refute a correct function; the values themselves are always proved.

#pragma once

#include "allocator/Observer.h"
#include "oracles/checker/Snapshot.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/SlotIndexes.h"

namespace rafuzz::checker {

/// The register of the snapshot that an operand or spill slot was made from.
struct OperandName {
  Register Reg;
  unsigned SubReg = 0;
};

struct Origin {
  static constexpr uint32_t None = UINT32_MAX;

  /// Indexes into Snapshot::Instrs: the Opaque instruction that this one is or
  /// replaces, and the one that it rematerializes.
  uint32_t Is = None, CloneOf = None;
  /// For a clone, how many of the snapshot's instructions came before it.
  uint32_t Position = None;
  /// Where the target has given it another form, its operands have names.
  uint32_t FirstName = 0, NumNames = 0;
};

class Lineage : MachineRegisterInfo::Delegate {
public:
  /// For passes that only edit and delete.
  explicit Lineage(const Snapshot &Before);
  /// For a run of greedy, which must end with endAllocation.
  Lineage(const Snapshot &Before, const Allocation &A);

  void rematerialized(const Allocation &A, const MachineInstr &From,
                      const MachineInstr &Clone);
  void endAllocation(const Allocation &A, SpillHistory &Spills);

  Origin originOf(const MachineInstr &MI) const { return Origins.lookup(&MI); }
  ArrayRef<OperandName> names(const Origin &O) const {
    return ArrayRef(Names).slice(O.FirstName, O.NumNames);
  }
  /// Whether an Opaque instruction outlived greedy.
  bool survives(unsigned Index) const { return Survivors[Index]; }
  /// Greedy's choice for a register that has not been rewritten yet.
  MCRegister assignment(Register Reg) const {
    unsigned Index = Reg.virtRegIndex();
    return Index < Assignments.size() ? Assignments[Index] : MCRegister();
  }

private:
  void MRI_NoteNewVirtualRegister(Register) override {}
  void MRI_NoteCloneVirtualRegister(Register New, Register Source) override;
  Register nameOf(Register Reg) const;
  uint32_t originalAt(SlotIndex Where) const;
  void recordSpills(const Allocation &A, SpillHistory &Spills) const;
  void link(const MachineInstr &MI, unsigned Index);
  void nameOperands(const MachineInstr &MI, Origin &O);

  const Snapshot &Before;
  std::vector<SlotIndex> Indexes;
  SmallVector<std::pair<SlotIndex, uint32_t>, 8> Clones;
  /// The names of new registers, and of spill slots.
  SmallVector<Register, 64> RegisterNames;
  SmallVector<Register, 16> SlotNames;

  DenseMap<const MachineInstr *, Origin> Origins;
  std::vector<OperandName> Names;
  BitVector Survivors;
  std::vector<MCRegister> Assignments;
};

/// Whether MI has the opcode of I, and all its operands but registers.
bool hasSameConstants(const Snapshot &Before, const Original &I,
                      const MachineInstr &MI);

} // namespace rafuzz::checker
