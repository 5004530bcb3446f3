#pragma once

#include "allocator/ObservedPassManager.h"
#include "support/Errors.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/CodeGen.h"

namespace llvm {
class MachineModuleInfo;
class MachineModuleInfoWrapperPass;
class TargetMachine;
class Triple;
} // namespace llvm

namespace rafuzz {

/// Registers all targets and passes. Call once, first.
void initializeLLVM();

/// A user's LLVM may have only some of the targets.
bool isBuilt(const Triple &TheTriple);

/// A target machine and the passes that llc would run with the applied flags.
/// Setting these up costs more than a case does, so pipelines are kept.
class Pipeline {
public:
  /// With -run-pass, the Null file type leaves out the printing of MIR.
  static Expected<Pipeline &> get(const Triple &ModuleTriple,
                                  CodeGenFileType FileType);
  ~Pipeline();

  TargetMachine &machine() { return *Machine; }
  MachineModuleInfo &machineModule();

  /// The result is valid until the next run.
  StringRef run(Module &M);

private:
  explicit Pipeline(TargetMachine *Machine);
  Error addNamedPasses(CodeGenFileType FileType);

  std::unique_ptr<TargetMachine> Machine;
  SmallString<0> Output;
  raw_svector_ostream Stream{Output};
  ObservedPassManager Passes;
  /// Owned by Passes.
  MachineModuleInfoWrapperPass *ModuleInfo;
};

} // namespace rafuzz
