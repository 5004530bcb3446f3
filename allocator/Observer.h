#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/CodeGen/Register.h"

namespace llvm {
class LiveInterval;
class LiveIntervals;
class LiveRegMatrix;
class MachineBlockFrequencyInfo;
class MachineFunction;
class MachineInstr;
class MachineLoopInfo;
class Module;
class Pass;
class RegisterClassInfo;
class VirtRegMap;
} // namespace llvm

namespace rafuzz {

/// Greedy's private record of one virtual register.
struct RegState {
  /// A LiveRangeStage.
  unsigned Stage = 0;
  unsigned Cascade = 0;
};

/// One run of greedy over one function. Some targets make several runs, each
/// for a part of the register classes.
struct Allocation {
  MachineFunction &MF;
  LiveIntervals &LIS;
  VirtRegMap &VRM;
  LiveRegMatrix &Matrix;
  const RegisterClassInfo &Classes;
  const MachineLoopInfo &Loops;
  const MachineBlockFrequencyInfo &Frequencies;

  RegState state(Register Reg) const;
};

/// How a selection ended.
struct Selection {
  /// Invalid if the register was split, spilled, put back or Failed.
  MCRegister Phys;
  bool Failed = false;
  /// Recoloring gave up at a limit, somewhere in this top-level selection.
  bool CutOff = false;
  /// The registers that greedy has yet to queue.
  ArrayRef<Register> Pending;
};

enum class EditKind { Split, Spill };

/// The passes after which observers see the function.
enum class Checkpoint { Greedy, Rewriter, SlotColoring };

/// Receives the allocator's events. Observers must not change what it does.
/// Where greedy has nothing to allocate, only the passes after it cause events.
class Observer {
public:
  virtual ~Observer() = default;

  /// RewriteStatepointsForGC has run, and code generation is next.
  virtual void rewroteStatepoints(const Module &) {}

  /// Greedy has changed nothing yet. The Allocation lives until endAllocation.
  virtual void beginAllocation(const Allocation &) {}
  /// Every register has its place; spills are not yet hoisted.
  virtual void endAssignment(const Allocation &) {}
  virtual void endAllocation(const Allocation &) {}
  /// Greedy has beginAllocation instead.
  virtual void beforePass(Checkpoint, MachineFunction &, Pass &) {}
  /// The Pass gives access to the analyses that are still valid.
  virtual void afterPass(Checkpoint, MachineFunction &, Pass &) {}
  /// Follows a checkpoint if the next pass is not one of the allocator's.
  virtual void endStretch(MachineFunction &) {}
  /// Follows the pipeline's last checkpoint.
  virtual void endFunction(MachineFunction &, Pass &) {}

  /// The function has left a pipeline in which no checkpoint observed it.
  virtual void skippedFunction(StringRef /*Reason*/) {}
  /// With ObserveEachPassFlag: follows every machine pass, by its llc name.
  virtual void afterMachinePass(StringRef /*Name*/, MachineFunction &, Pass &) {
  }

  /// selectOrSplitImpl. Depth is above zero inside recoloring.
  virtual void beginSelect(const Allocation &, Register, unsigned /*Depth*/) {}
  virtual void endSelect(const Allocation &, Register, unsigned /*Depth*/,
                         const Selection &) {}

  /// Both come before LiveRegMatrix makes the change.
  virtual void assign(const Allocation &, const LiveInterval &, MCRegister) {}
  virtual void unassign(const Allocation &, const LiveInterval &, MCRegister) {}

  /// Evictor clears a register. Each victim is reported while it still has its
  /// old cascade, just before its unassign.
  virtual void beginEviction(const Allocation &, Register /*Evictor*/) {}
  virtual void evict(const Allocation &, const LiveInterval & /*Evictor*/,
                     const LiveInterval & /*Victim*/) {}

  /// Last-chance recoloring for a register. It makes one attempt for each
  /// physical register, with the candidates already unassigned.
  virtual void beginRecoloring(const Allocation &, Register) {}
  virtual void endRecoloring(const Allocation &, Register) {}
  virtual void beginAttempt(const Allocation &,
                            ArrayRef<Register> /*Candidates*/) {}
  virtual void endAttempt(const Allocation &, bool /*Succeeded*/) {}

  /// A split or spill is complete. It made or shrank the Touched registers,
  /// some of which may be gone again.
  virtual void edited(const Allocation &, EditKind, Register /*Parent*/,
                      ArrayRef<Register> /*Touched*/) {}
  /// Clone has just been inserted to recompute the value of Original.
  virtual void rematerialized(const Allocation &,
                              const MachineInstr & /*Original*/,
                              const MachineInstr & /*Clone*/) {}
  /// A register fell apart, and its other components are now Clones.
  virtual void cloned(const Allocation &, Register,
                      ArrayRef<Register> /*Clones*/) {}
};

} // namespace rafuzz
