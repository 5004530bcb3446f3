#pragma once

#include "allocator/Pipeline.h"
#include "model/Case.h"

namespace llvm {
class LLVMContext;
class MIRParser;
} // namespace llvm

namespace rafuzz {

/// A case in memory, with the pipeline for the flags that have been applied.
class Unit {
public:
  /// An empty module, for a generator to fill.
  static Expected<std::unique_ptr<Unit>>
  create(const Case &Input, CodeGenFileType FileType, LLVMContext &Context);
  /// The case's text, parsed and verified. MIR errors are diagnosed through the
  /// context, and MIR that does not verify is a fatal error.
  static Expected<std::unique_ptr<Unit>>
  parse(const Case &Input, CodeGenFileType FileType, LLVMContext &Context);
  ~Unit();

  Module &module() { return *M; }
  MachineModuleInfo &machineModule() { return Passes->machineModule(); }

  /// The MIR, or the IR if there is none, as llc reads it.
  std::string print();
  /// Returns what llc would write, valid until the next unit is compiled.
  StringRef compile() { return Passes->run(*M); }

private:
  Unit();

  Pipeline *Passes = nullptr;
  /// To be put back: the pipeline outlives a module that sets its own.
  std::optional<CodeModel::Model> UsualCodeModel;
  std::unique_ptr<MIRParser> Parser;
  std::unique_ptr<Module> M;
};

} // namespace rafuzz
