#pragma once

#include "support/LLVM.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

/// The target's plain instructions, found in its own tables: those with one
/// result, registers and immediates as operands, and no other effect. They are
/// what the allocator can rematerialize, fold and delete.
class OpcodeTable {
public:
  struct Opcode {
    const MCInstrDesc *Desc;
    /// For each explicit operand its class, or else null and a valid value.
    SmallVector<std::pair<const TargetRegisterClass *, MachineOperand>, 4>
        Operands;
  };
  struct Makers {
    std::vector<const Opcode *> Rematerializable, Others;
  };

  /// See TargetSpec for Foreign.
  static OpcodeTable &get(MachineFunction &MF, StringRef Foreign);

  /// The instructions whose result can be of this class.
  const Makers &makersOf(const TargetRegisterClass *Class);

private:
  OpcodeTable(MachineFunction &MF, StringRef Foreign);

  std::vector<Opcode> All;
  std::map<const TargetRegisterClass *, Makers> ByResult;
};

} // namespace rafuzz
