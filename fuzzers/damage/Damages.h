#pragma once

#include "fuzzers/ByteSource.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

/// A correctly allocated function, and the parts of it that can be damaged.
struct Victim {
  MachineFunction &MF;
  ByteSource &Bytes;
  SmallVector<MachineInstr *> All, Spills, Reloads, Copies, Clones;
  /// Spills, reloads and folded operands.
  SmallVector<MachineOperand *> SlotOperands;
};

struct Damage {
  StringRef Name;
  /// Changes nothing, and says so, if it finds no place to strike.
  bool (*Apply)(Victim &);
};

ArrayRef<Damage> allDamages();

} // namespace rafuzz
