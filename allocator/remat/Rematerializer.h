#pragma once

#include "allocator/remat/Engine.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {
class TargetInstrInfo;
} // namespace llvm

namespace rafuzz {

/// Recomputes values where they are needed, on any target.
///
/// A register is rematerializable if the target can repeat its only def, and
/// that def and all its users lie in regions. These registers are the nodes of
/// an acyclic graph, whose edges lead to the other nodes that a def reads. The
/// edges are not stored: they are the operands themselves, so they cannot go
/// stale. Whatever else a def reads is pinned, and shared by all its copies.
///
/// Slot indexes and regions are always up to date. Intervals are recomputed in
/// batches. Debug instructions keep naming the register they named.
class Rematerializer {
public:
  class Listener {
  public:
    virtual ~Listener() = default;
    /// Copy has just been defined, and has no user yet.
    virtual void created(Register Copy) = 0;
    virtual void redirected(MachineInstr &User, Register From, Register To) = 0;
    /// Reg has no user left, and its def is still in place.
    virtual void erasing(Register Reg) = 0;
  };

  Rematerializer(MachineFunction &MF, Regions &Layout, LiveIntervals &LIS);

  void addListener(Listener &L) { Listeners.insert(&L); }
  void removeListener(Listener &L) { Listeners.remove(&L); }

  /// See RematEngine.
  Register originOf(Register Reg) const;
  /// The node that MI defines, if any.
  Register nodeOf(const MachineInstr &MI) const;
  MachineInstr &defOf(Register Node) const { return *Nodes.at(Node).Def; }
  unsigned regionOf(Register Node) const { return Nodes.at(Node).Region; }
  const Regions &regions() const { return Layout; }
  SmallSetVector<Register, 4> dependenciesOf(Register Node) const;

  /// Copies Root and the dependencies that are not in Versions, and adds the
  /// copies to Versions.
  Register rematerialize(Register Root, Position At, Substitutes &Versions);
  /// From and To must be versions of one register.
  void redirect(MachineInstr &User, Register From, Register To);
  /// Deletes the def of a node without users.
  void erase(Register Node);
  /// Goes on to the dependencies that lose their last user.
  void eraseIfUnused(Register Node);
  /// Makes Def, which is in no block, the def of an erased node. Its
  /// dependencies and another version of the node must exist.
  void recreate(Register Node, MachineInstr &Def, Position At);

  /// May rename parts of a pinned register, to keep each interval connected.
  void updateLiveIntervals();

private:
  struct NodeInfo {
    Register Origin;
    /// Null while the node is erased.
    MachineInstr *Def;
    unsigned Region;
  };

  bool canRepeat(const MachineInstr &MI) const;
  void adopt(Register Node, Register Origin, Position At);
  void invalidateOperands(const MachineInstr &MI);

  Regions &Layout;
  LiveIntervals &LIS;
  MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;

  DenseMap<Register, NodeInfo> Nodes;
  /// By origin, the erased ones included.
  DenseMap<Register, SmallSetVector<Register, 2>> VersionsOf;
  /// The registers whose intervals are out of date.
  SmallSetVector<Register, 16> Stale;
  SmallSetVector<Listener *, 2> Listeners;
};

} // namespace rafuzz
