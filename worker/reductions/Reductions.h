#pragma once

#include "model/Case.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class MachineFunction;
class MachineInstr;
class Module;
} // namespace llvm

namespace rafuzz {

/// Tells a reduction which of the places it could change are meant this time.
class Chunk {
public:
  Chunk(uint64_t Begin, uint64_t End, bool MustRun)
      : MustRun(MustRun), Begin(Begin), End(End) {}

  /// Call once for each place, in an order that does not depend on the answers.
  bool take() {
    uint64_t Place = Seen++;
    return Begin <= Place && Place < End;
  }
  uint64_t places() const { return Seen; }

  /// The result will be executed, so it must return, and use no made-up value.
  const bool MustRun;

private:
  uint64_t Begin, End, Seen = 0;
};

/// A reduction only takes things away. It never adds an operand to an
/// instruction or makes one undefined, so it cannot make the input harder to
/// allocate, nor turn a wrong value into one that does not matter.
struct Reduction {
  /// One of these is set.
  void (*OnIR)(Module &, Chunk &);
  void (*OnMIR)(MachineFunction &, Chunk &);
};

/// The coarsest come first.
ArrayRef<Reduction> allReductions();

void removeFunctions(Module &M, Chunk &Which);
void foldBranches(Module &M, Chunk &Which);
void removeIRInstructions(Module &M, Chunk &Which);

void detachFromIR(MachineFunction &MF, Chunk &Which);
void removeEdges(MachineFunction &MF, Chunk &Which);
void removeInstructions(MachineFunction &MF, Chunk &Which);
void removeVariables(MachineFunction &MF, Chunk &Which);
void bypassInstructions(MachineFunction &MF, Chunk &Which);
void replaceByDefinitions(MachineFunction &MF, Chunk &Which);
void removeAsmOperands(MachineFunction &MF, Chunk &Which);
void mergeBlocks(MachineFunction &MF, Chunk &Which);
void simplifyOperands(MachineFunction &MF, Chunk &Which);
void evenOutBranches(MachineFunction &MF, Chunk &Which);

} // namespace rafuzz
