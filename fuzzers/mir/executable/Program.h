#pragma once

#include "fuzzers/mir/Snippet.h"
#include "fuzzers/mir/executable/InstructionSet.h"

namespace rafuzz {

/// A Draft of real instructions that also knows what it computes.
class Program {
public:
  Program(MachineFunction &MF, const ControlFlow &Flow, const TargetSpec &Spec);

  /// The class that the operation asks of %Number, or null.
  const TargetRegisterClass *classOf(const Operation &Op, unsigned Number) {
    return snippetOf(Op.MIR).classOf(Number);
  }
  /// Whether one variable can be of both classes.
  bool overlap(const TargetRegisterClass *A,
               const TargetRegisterClass *B) const;
  bool fits(Register Variable, const TargetRegisterClass *Class) {
    return overlap(Function.classOf(Variable), Class);
  }

  struct Operands {
    /// Without a Result, an operation that has one defines a new variable.
    Register Result = {}, A = {}, B = {};
    int64_t Imm = 0;
  };
  /// Appends to the current block, and returns the result. The last operation
  /// of a block decides its branch, if it has one.
  Register add(const Operation &Op, Operands With);
  /// Ends the current block, and starts the next.
  void endBlock();
  unsigned block() const { return Block; }

  /// What the operations that use %9 get.
  Register Memory;

  /// Fills the function, and returns its result.
  uint64_t finish();

private:
  struct Step {
    const Operation *Op;
    Operands With;
    /// The bits that the result has room for.
    Bits Mask;
  };

  const Snippet &snippetOf(StringRef Text);
  uint64_t interpret() const;

  Draft Function;
  const ControlFlow &Flow;
  const TargetSpec &Spec;
  const TargetRegisterInfo &TRI;
  unsigned Block = 0;
  std::vector<std::vector<Step>> Steps;
};

} // namespace rafuzz
