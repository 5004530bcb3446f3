#pragma once

#include "allocator/remat/Rematerializer.h"

namespace rafuzz {

/// Logs what a rematerializer does while this lives, to undo it step by step.
/// The rematerializer knows nothing of it, and really deletes what is dead.
class Rollback : Rematerializer::Listener {
public:
  explicit Rollback(Rematerializer &Core);
  Rollback(const Rollback &) = delete;
  ~Rollback() override;

  /// Restores the function and its intervals, and goes on logging.
  void undo();

private:
  /// An instruction, or none. The def of a node may be deleted and come back as
  /// another object, so it goes by its register.
  struct Handle {
    Register Node = {};
    MachineInstr *Pinned = nullptr;
  };

  struct Step {
    enum { Created, Redirected, Erased } Kind;
    Register Node;
    /// Redirected: the user. Erased: the next instruction of the region.
    Handle Where = {};
    /// Redirected: the version that replaced Node.
    Register Replacement = {};
    /// Erased: a clone of the def, in no block. The target's remat may differ
    /// from the original, as x86's does where the flags are live.
    MachineInstr *Blueprint = nullptr;
  };

  void created(Register Copy) override;
  void redirected(MachineInstr &User, Register From, Register To) override;
  void erasing(Register Reg) override;

  Handle handleOf(MachineInstr &MI) const;
  MachineInstr *resolve(Handle H) const;
  void undo(const Step &S);

  Rematerializer &Core;
  SmallVector<Step, 0> Log;
};

} // namespace rafuzz
