#pragma once

#include "fuzzers/mir/Draft.h"

namespace rafuzz {

/// A few lines of MIR, parsed once and stamped out many times. The targets'
/// opcode numbers are not in the installed headers; their names are all we
/// have.
class Snippet {
public:
  /// The immediate that stands for Binding::Immediate.
  static constexpr int64_t Placeholder = 4242;

  struct Binding {
    /// For %0, %1 and so on. Those that are missing get a new variable.
    ArrayRef<Register> Variables = {};
    int64_t Immediate = 0;
    /// For %bb.0.
    unsigned Target = 0;
  };

  /// Lines are parted by semicolons, and the first mention of a register gives
  /// its class. Like is any function of the same subtarget.
  Snippet(StringRef Text, const MachineFunction &Like);

  /// Null if the snippet has no such register.
  const TargetRegisterClass *classOf(unsigned Number) const {
    return Number < Classes.size() ? Classes[Number] : nullptr;
  }

  /// Narrows each variable to the class that the snippet asks for, and leaves
  /// out copies of a variable to itself.
  void stamp(Draft &Into, unsigned Block, const Binding &With) const;

private:
  SmallVector<Draft::Instruction, 2> Code;
  SmallVector<const TargetRegisterClass *> Classes;
};

} // namespace rafuzz
