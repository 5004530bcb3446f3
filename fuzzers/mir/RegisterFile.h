#pragma once

#include "fuzzers/mir/Snippet.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

namespace rafuzz {

/// A register class of a TargetSpec, with what LLVM's tables say about it.
struct ClassInfo {
  struct Part {
    unsigned SubReg;
    LaneBitmask Lanes;
    /// The narrowest class of the bank that holds this part of every register.
    const ClassInfo *Class;
  };

  const TargetRegisterClass *RC;
  /// The allocation order, as the stress limit clips it.
  std::vector<MCPhysReg> Order;
  /// The clipping has cut into a run of costly registers, which trips stock's
  /// assertion on OrderLimit.
  bool IsCutShort = false;
  std::vector<Part> Parts = {};
  /// The classes that it can be copied to, itself included.
  std::vector<const ClassInfo *> Relatives = {};
};

/// What the target-independent generator needs to know about one subtarget.
class RegisterFile {
public:
  using Bank = std::vector<ClassInfo>;

  /// Stress must be the limit that is in force.
  static const RegisterFile &get(const TargetSpec &Spec,
                                 const MachineFunction &MF, unsigned Stress);

  std::vector<Bank> Banks;
  Snippet Branch, Jump;
  /// If it has statepoints, the first class of the first bank holds pointers.
  const TargetSpec &Spec;

private:
  RegisterFile(const TargetSpec &Spec, const MachineFunction &MF);
};

} // namespace rafuzz
