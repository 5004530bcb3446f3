#pragma once

#include "fuzzers/mir/Statement.h"

namespace rafuzz {

/// The character of one function of mostly INLINEASM and COPY. Each rate is a
/// percentage, and zero switches the feature off.
struct AsmProfile {
  unsigned Statements = 0, Blocks = 1;
  /// The classes of new variables. One that is repeated is more likely.
  SmallVector<const ClassInfo *> Classes;
  /// How many variables are kept in use at a time.
  unsigned Pressure = 0;
  /// Statements that take operands until no register is left.
  unsigned Tight = 0;
  /// Statements of other kinds.
  unsigned Copies = 0, Hints = 0, Clobbers = 0, Masks = 0;
  unsigned Opcodes = 0, Statepoints = 0, ImplicitDefs = 0;
  /// Operands.
  unsigned SubRegs = 0, Ties = 0, EarlyClobbers = 0, Redefinitions = 0;
  unsigned WideConstraints = 0, UndefUses = 0, WideningDefs = 0;
  /// Uses after which nothing reads the variable again.
  unsigned LastUses = 0;
  /// Conditional branches.
  unsigned AsmGotos = 0, Invokes = 0;
  /// Values that come in physical registers.
  unsigned Arguments = 0;
  /// The function has any calling convention, and may favour size.
  bool Attributes = false;
  bool DebugValues = false;
  /// The result of a copy may go unused.
  bool DeadCopies = false;
  /// The last statement needs more registers than there are.
  bool Unsatisfiable = false;
};

class AsmWriter {
public:
  AsmWriter(ByteSource &Bytes, MachineFunction &MF, const RegisterFile &File,
            const AsmProfile &Profile)
      : Bytes(Bytes), File(File), Profile(Profile),
        TRI(*MF.getSubtarget().getRegisterInfo()), Flow(Bytes, Profile.Blocks),
        Function(MF, Flow), Next(TRI) {}

  /// Fills the function, and returns the witness.
  std::vector<std::string> write();

private:
  struct Variable {
    Register Reg;
    const ClassInfo *Class;
    /// The lanes that are defined on every path to here.
    LaneBitmask Defined;
    /// A copy has defined it, and nothing has read it since.
    bool Owed = false;
  };
  using Access = Statement::Access;

  void writeBlock(unsigned NumStatements);
  void writeAsm(MCRegister PhysUse = {}, MCRegister PhysDef = {});
  void retireSome();
  void writeArguments();
  void writeCopy();
  void writeHintedAsm();
  void writeUses(bool OnlyOwed);
  void writeUnsatisfiable();
  void writeBranches();

  // These are in RealStatements.cpp.
  void writeImplicitDef();
  bool writeOpcode();
  void writeStatepoint();
  bool addUseIn(const TargetRegisterClass *Class);

  bool addUse(Variable &V);
  bool addDef();
  bool addDefOf(const ClassInfo &Class, Statement::DefFlags Flags,
                const ClassInfo::Part *Part, std::optional<unsigned> Skip = {});
  Access access(const Variable &V, const ClassInfo::Part *Part);
  const ClassInfo::Part *drawPart(const ClassInfo &Class, LaneBitmask Within);
  const ClassInfo::Part *drawOverwrittenPart(const Variable &V);
  unsigned skip() { return Scatter ? Bytes.below(32) : 0; }
  void emit(Draft::Instruction I, bool Owed = false);

  ByteSource &Bytes;
  const RegisterFile &File;
  const AsmProfile &Profile;
  const TargetRegisterInfo &TRI;
  ControlFlow Flow;
  Draft Function;

  unsigned Block = 0;
  std::vector<Variable> Scope;
  Statement Next;
  /// What Next defines, for the scope to learn once it is emitted.
  SmallVector<Variable> Written;
  /// What the last instruction has only read.
  SmallVector<Register> JustRead;
  /// Plant all over the order. Packing from its front fits more operands.
  bool Scatter = false;
};

} // namespace rafuzz
