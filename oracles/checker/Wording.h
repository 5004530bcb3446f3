#pragma once

#include "oracles/checker/Lowering.h"
#include <string>

namespace rafuzz::checker {

/// Puts the checker's terms back into those of MIR.
class Wording {
public:
  explicit Wording(const Lowering &L) : L(L), TRI(L.Where.TRI) {}

  /// "%5.sub_hi", "$rax" or "bits 0-63 of %stack.2".
  std::string nameOf(Span Bits) const;
  /// An operand of the snapshot.
  std::string operand(unsigned Index) const;
  /// A line of the function before allocation, and one of the function now.
  std::string line(unsigned Original) const;
  std::string line(const MachineInstr &MI) const;

private:
  std::string virtualName(Register Reg, Span Bits) const;
  std::string physicalName(Span Bits) const;

  const Lowering &L;
  const TargetRegisterInfo &TRI;
};

} // namespace rafuzz::checker
