// What spill code and folded operands do. All that the checker knows about
// single targets is here.

#pragma once

#include "oracles/checker/Program.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/MachineInstr.h"
#include <optional>

namespace rafuzz::checker {

inline bool isSlot(const MachineOperand &MO, const BitVector &Slots) {
  return MO.isFI() && unsigned(MO.getIndex()) < Slots.size() &&
         Slots[MO.getIndex()];
}

/// The first operand that is one of the slots, or -1.
int findSlotOperand(const MachineInstr &MI, const BitVector &Slots);

struct SlotAccess {
  bool IsStore = false;
  /// The instruction has no other register operand that matters.
  bool Alone = false;
  /// The operands that are stored or loaded, in the order of memory.
  SmallVector<unsigned, 2> Data;
  Format Form;
};

/// Reads MI as a store or load of whole registers at the start of its slot. It
/// must not be an instruction with a folded operand.
std::optional<SlotAccess> asSpillOrReload(const MachineInstr &MI,
                                          unsigned SlotOperand);

/// For a copy from one slot to another, the operand of the source. The
/// destination is operand 0.
std::optional<std::pair<unsigned, Format>> asSlotCopy(const MachineInstr &MI,
                                                      const BitVector &Slots);

/// Whether MI reads and whether it writes the slot of one of its operands.
std::pair<bool, bool> readsAndWrites(const MachineInstr &MI, int Slot);

/// Whether every store of MI to one of the slots begins at its start, and no
/// access is larger than its slot.
bool staysInSlots(const MachineInstr &MI, const BitVector &Slots);

/// The value of an instruction that only makes a constant.
std::optional<int64_t> constantOf(StringRef Opcode,
                                  ArrayRef<MachineOperand> Operands);

/// Whether a copy of this register also moves the rest of its lane.
bool copiesWholeLane(const MachineInstr &Copy, MCRegister Reg);

/// Whether the opcode, which has one def and one use, moves operand 1 unchanged
/// to operand 0: the target folds either into a plain spill or reload of the
/// other, at the full size of both. The query builds a MachineFunction.
bool isUnmarkedMove(const MCInstrDesc &Desc, const MachineFunction &MF);

/// Whether folding has made MI load only the vector element that it uses.
bool loadsOneElement(const MachineInstr &MI);

/// Whether a folded operand has the address of this part of a spilled register.
bool addressesPart(const MachineInstr &MI, unsigned SlotOperand,
                   const TargetRegisterClass &Class, unsigned SubReg);

} // namespace rafuzz::checker
