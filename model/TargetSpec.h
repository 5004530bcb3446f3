#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace rafuzz {

/// What rafuzz knows about a target beyond LLVM's own tables.
struct TargetSpec {
  /// As in triples.
  StringRef Name;
  StringRef Triple;
  StringRef CPU;
  StringRef Features = "";
  /// The register classes that this CPU can copy and spill, by their names in
  /// MIR. Classes that share registers form a bank; semicolons part the banks.
  StringRef Classes;
  /// MIR for a conditional branch that needs no value, and for a jump.
  StringRef Branch;
  StringRef Jump;
  /// Parts of the names of opcodes that this CPU lacks, which the instruction
  /// tables do not tell.
  StringRef ForeignOpcodes = "";
  /// The target works with and without subregister liveness.
  bool OptionalSubRegLiveness = false;
  bool HasStatepoints = false;
  /// The program that runs the target's code and its -cpu, if rafuzz has a
  /// runner for it.
  StringRef Qemu = "";
  StringRef QemuCPU = "";
  /// The llc flags that switch off its own optimizations after the allocator.
  StringRef WithoutLatePasses = "";
  /// The widest vector that executed IR has: at least a register, or a group.
  unsigned VectorBits = 256;
  /// Interleaved loads and stores take tuples of vector registers.
  bool HasTuples = false;
  /// PowerPC's accumulators and vector pairs.
  bool HasMMA = false;
};

ArrayRef<const TargetSpec *> allTargets();
const TargetSpec *findTarget(StringRef Name);

} // namespace rafuzz
