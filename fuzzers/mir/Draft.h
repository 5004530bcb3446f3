#pragma once

#include "fuzzers/ControlFlow.h"
#include "fuzzers/Generator.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

/// An empty function `main`, in the state that register allocation expects.
MachineFunction &createMachineFunction(const Workbench &Bench,
                                       bool HasInlineAsm);

/// A machine function in the making. Its virtual registers are variables, to be
/// defined any number of times; finish() renames them so that each live
/// interval is connected, as the passes before greedy would have left it.
class Draft {
public:
  struct Operand {
    MachineOperand MO;
    /// The register that the witness gives a variable in this instruction.
    MCRegister Home = {};
    /// For a use that the opcode does not tie, the number of its tied def.
    std::optional<unsigned> TiedTo = {};
  };
  struct Instruction {
    unsigned Opcode;
    SmallVector<Operand, 0> Operands;
  };

  /// Makes the blocks and edges.
  Draft(MachineFunction &MF, const ControlFlow &Flow);

  MachineFunction &function() const { return MF; }
  MachineBasicBlock *block(unsigned I) const { return MF.getBlockNumbered(I); }

  Register createVariable(const TargetRegisterClass *Class);
  unsigned numVariables() const { return Classes.size(); }
  const TargetRegisterClass *&classOf(Register Variable) {
    return Classes[Variable.virtRegIndex()];
  }

  void append(unsigned Block, Instruction I) {
    Code[Block].push_back(std::move(I));
  }

  /// Fills the function in program order, so that it equals its printed and
  /// parsed form down to the use lists. Returns the witness, if there are
  /// homes.
  std::vector<std::string> finish();

private:
  void separateWebs();

  MachineFunction &MF;
  const ControlFlow &Flow;
  std::vector<const TargetRegisterClass *> Classes;
  std::vector<std::vector<Instruction>> Code;
};

} // namespace rafuzz
