#pragma once

#include "allocator/remat/Regions.h"
#include <memory>

namespace llvm {
class LiveIntervals;
} // namespace llvm

namespace rafuzz {

/// For the dependencies that are not to be copied, the version to read instead.
using Substitutes = DenseMap<Register, Register>;

/// All that the fuzzer asks of a rematerializer, be it ours or LLVM's. The
/// versions of a register are itself and its copies, and the caller answers for
/// a version being defined, with the right value, wherever it asks to read it.
class RematEngine {
public:
  virtual ~RematEngine() = default;

  /// The register that Reg is a version of. None if Reg is not
  /// rematerializable, or has been deleted.
  virtual Register originOf(Register Reg) const = 0;

  /// Copies Root and all it depends on, down to the Reused registers. The
  /// result must get a user before the next update.
  virtual Register rematerialize(Register Root, Position At,
                                 const Substitutes &Reused) = 0;
  /// Makes User read another version, and deletes what that leaves unused.
  virtual void transferUser(MachineInstr &User, Register From, Register To) = 0;
  virtual void updateLiveIntervals() = 0;

  virtual void startRecording() = 0;
  /// Undoes what was recorded and updates the intervals. A def comes back in
  /// front of the instruction that followed it. Returns false if the engine has
  /// no rollback, and leaves everything as it is.
  virtual bool rollBack() = 0;
};

/// Analyses the function. A variant may link another definition ahead of ours.
std::unique_ptr<RematEngine>
createRematEngine(MachineFunction &MF, Regions &Layout, LiveIntervals &LIS);

} // namespace rafuzz
