#pragma once

#include "fuzzers/ByteSource.h"
#include "model/Case.h"
#include "model/TargetSpec.h"

namespace llvm {
class MachineModuleInfo;
class Module;
} // namespace llvm

namespace rafuzz {

/// What a generator works with, once the case's flags are in force.
struct Workbench {
  ByteSource &Bytes;
  const TargetSpec &Spec;
  Case &Input;
  Module &M;
  MachineModuleInfo &MachineModule;
  /// The case's place in its campaign, for what neighbouring cases share.
  uint64_t Seed = 0, Index = 0;
  /// Takes the reason if there is no program to run. It is counted.
  std::string *Dropped = nullptr;
};

struct Generator {
  /// See GeneratorInfo.
  StringRef Name;
  StringRef Family;
  int BatchSize;
  /// Its cases run under QEMU.
  bool Executes = false;
  bool (*Supports)(const TargetSpec &);
  /// Draws the flags. They come first because they decide, among other things,
  /// which registers exist.
  Case (*Plan)(ByteSource &, const TargetSpec &);
  /// Fills the module, and adds to the case what the generator knows about it.
  void (*Build)(const Workbench &);
};

ArrayRef<const Generator *> allGenerators();
const Generator *findGenerator(StringRef Name);

} // namespace rafuzz
