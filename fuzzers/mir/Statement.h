#pragma once

#include "fuzzers/mir/OpcodeTable.h"
#include "fuzzers/mir/RegisterFile.h"
#include "llvm/IR/InlineAsm.h"

namespace rafuzz {

/// One instruction in the making, together with its planted assignment. An
/// operand is accepted only if a register is left for it, so the instruction
/// can be allocated however tight it gets.
class Statement {
public:
  struct Access {
    Register Variable;
    /// The variable's class.
    const ClassInfo *Class;
    const ClassInfo::Part *Part = nullptr;
    /// What INLINEASM asks of the operand. It may be wider than the class.
    const ClassInfo *Constraint = nullptr;
    /// A use that ignores the value.
    bool Undef = false;
  };
  struct DefFlags {
    bool EarlyClobber = false;
    bool Tied = false;
    /// The rest of the variable is undefined from here on.
    bool Undef = false;
    /// An opcode that writes a part also has an implicit def of the whole.
    bool Widens = false;
  };

  explicit Statement(const TargetRegisterInfo &TRI)
      : TRI(TRI), Reading(TRI.getNumRegUnits()), Writing(TRI.getNumRegUnits()) {
  }

  /// The search for a free register starts Skip places into the order.
  bool addUse(const Access &A, unsigned Skip);
  bool addDef(const Access &A, DefFlags Flags, unsigned Skip);
  /// Adds a use that has no register, which makes the statement unsatisfiable.
  void forceUse(const Access &A) { Uses.push_back({A}); }

  /// These must come before any variable.
  void addPhysical(MCRegister Reg, bool IsDef);
  void addClobber(MCRegister Reg);
  /// A mask would also clobber the statement's defs, so it can have none.
  void setMask(const uint32_t *Preserved) { Mask = Preserved; }

  void clear();

  /// Each of these also clears the statement.
  Draft::Instruction takeInlineAsm();
  Draft::Instruction takeAsmGoto(MachineBasicBlock *Target);
  /// The statement must have one def and one use.
  Draft::Instruction takeCopy();
  /// One def, and a use for each register operand that is not tied to it.
  Draft::Instruction takeOpcode(const OpcodeTable::Opcode &Op);
  Draft::Instruction takeImplicitDef();
  /// The tied defs are GC pointers, and the uses are deopt values.
  Draft::Instruction takeStatepoint(const uint32_t *Preserved);

private:
  struct Entry {
    Access What;
    MCRegister Home = {};
    DefFlags Flags = {};
  };

  MCRegister plant(const ClassInfo &Class, bool Reads, bool Writes,
                   unsigned Skip);
  void occupy(MCRegister Reg, bool Reads, bool Writes);
  static Draft::Operand operandOf(const Entry &E, bool IsDef);

  const TargetRegisterInfo &TRI;
  /// The register units in use as the instruction reads, and as it writes.
  BitVector Reading, Writing;
  SmallVector<Entry> Defs, Uses;
  SmallVector<MCRegister> Clobbers;
  const uint32_t *Mask = nullptr;
};

} // namespace rafuzz
