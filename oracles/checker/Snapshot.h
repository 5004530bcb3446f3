#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace llvm {
class LiveIntervals;
} // namespace llvm

namespace rafuzz::checker {

/// An instruction as it was before allocation.
struct Original {
  enum Kind : uint8_t {
    /// It matters only by the values that it reads and defines.
    Opaque,
    /// It moves the value of operand From to operand To. The allocator may do
    /// that in any way, or not at all.
    Move,
    /// IMPLICIT_DEF.
    Undefined,
    /// The registers that are set on entry to the function or a landing pad.
    LiveIns,
  };

  const MCInstrDesc *Desc = nullptr;
  uint32_t FirstOperand = 0, NumOperands = 0;
  /// For a Move, the most bits that it moves.
  uint16_t Bits = UINT16_MAX;
  uint8_t To = 0, From = 0;
  Kind What = Opaque;
  bool InBundle : 1 = false;
  /// It has no side effect, so it may go when its results are not needed.
  bool Removable : 1 = false;
  /// It gives the same result whenever its inputs are the same.
  bool Repeatable : 1 = false;
  /// An Opaque one that is a Move, should the allocator remove it.
  bool MoveIfRemoved : 1 = false;
  /// The same holds if isUnmarkedMove() says so, which is too slow to call for
  /// every instruction.
  bool MayBeUnmarkedMove : 1 = false;
  /// A target's copy of a virtual register to itself. It defines no new value.
  bool IsIdentityCopy : 1 = false;
};

/// What earlier runs of greedy have left in the function.
struct SpillHistory {
  /// The frame indexes of their spill slots.
  BitVector Slots;
  /// Where a spilled register becomes undefined. Nothing is stored there, so
  /// the code does not show that the slot's old contents are dead.
  DenseMap<const MachineInstr *, int> Abandoned;
};

/// A copy of a function, as far as the checker needs it. Debug instructions and
/// BUNDLE headers are left out.
class Snapshot {
public:
  /// The coalescer erases the IMPLICIT_DEF of a lane, and leaves only the
  /// register's interval to show that the lane is undefined. So if it has run,
  /// its intervals are a part of the input.
  Snapshot(const MachineFunction &MF, const SpillHistory &Spills,
           const LiveIntervals *Coalesced);

  ArrayRef<MachineOperand> operands(const Original &I) const {
    return ArrayRef(Operands).slice(I.FirstOperand, I.NumOperands);
  }
  unsigned indexOf(const MachineOperand &MO) const {
    return &MO - Operands.data();
  }
  /// The instruction that has this index into Operands.
  unsigned ownerOf(unsigned Operand) const;

  std::vector<Original> Instrs;
  /// Where each was. It may have been freed since.
  std::vector<const MachineInstr *> Addresses;
  std::vector<MachineOperand> Operands;
  /// The indexes of those that read and those that write an earlier run's slot.
  DenseSet<unsigned> SlotReads, SlotWrites;
  /// For each block in layout order, the end of its instructions.
  std::vector<uint32_t> BlockEnds;
  std::vector<const TargetRegisterClass *> Classes;
  /// The first frame index that did not exist.
  int FirstNewSlot;

private:
  void addUndefined(const MachineFunction &MF, const MachineInstr *At,
                    const MachineOperand &What);
  void addUndefined(const MachineFunction &MF, const MachineInstr *At,
                    Register Reg, LaneBitmask Lanes);
  void addUndefinedLanes(const MachineInstr &MI, const LiveIntervals &LIS);
  void addSlotAccess(const MachineInstr &MI, unsigned Slot,
                     const BitVector &Slots);
  void addLiveIns(const MachineBasicBlock &MBB);
  void add(const MachineInstr &MI, bool InMixedBundle, const BitVector &Slots);
};

/// Whether the checker looks at the instruction.
inline bool isChecked(const MachineInstr &MI) {
  return !MI.isDebugOrPseudoInstr() && !MI.isBundle();
}

} // namespace rafuzz::checker
