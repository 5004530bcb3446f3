#include "allocator/remat/Rollback.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

Rollback::Rollback(Rematerializer &Core) : Core(Core) {
  Core.addListener(*this);
}

// Blueprints that were never needed are freed with their function.
Rollback::~Rollback() { Core.removeListener(*this); }

Rollback::Handle Rollback::handleOf(MachineInstr &MI) const {
  if (Register Node = Core.nodeOf(MI))
    return {.Node = Node};
  return {.Pinned = &MI};
}

MachineInstr *Rollback::resolve(Handle H) const {
  return H.Node ? &Core.defOf(H.Node) : H.Pinned;
}

void Rollback::created(Register Copy) { Log.push_back({Step::Created, Copy}); }

void Rollback::redirected(MachineInstr &User, Register From, Register To) {
  Log.push_back({Step::Redirected, From, handleOf(User), To});
}

void Rollback::erasing(Register Reg) {
  MachineInstr &Def = Core.defOf(Reg);
  Step S = {.Kind = Step::Erased,
            .Node = Reg,
            .Blueprint = Def.getMF()->CloneMachineInstr(&Def)};
  auto Next = std::next(MachineBasicBlock::iterator(Def));
  if (Next != Core.regions().instructions(Core.regionOf(Reg)).end())
    S.Where = handleOf(*Next);
  Log.push_back(S);
}

/// All later steps are undone, so whatever this one names exists again.
void Rollback::undo(const Step &S) {
  switch (S.Kind) {
  case Step::Created:
    return Core.erase(S.Node);
  case Step::Redirected:
    return Core.redirect(*resolve(S.Where), S.Replacement, S.Node);
  case Step::Erased:
    unsigned Region = Core.regionOf(S.Node);
    Position At = {Region, Core.regions().instructions(Region).end()};
    if (MachineInstr *Next = resolve(S.Where))
      At.Before = Next;
    return Core.recreate(S.Node, *S.Blueprint, At);
  }
}

void Rollback::undo() {
  Core.removeListener(*this);
  while (!Log.empty())
    undo(Log.pop_back_val());
  Core.updateLiveIntervals();
  Core.addListener(*this);
}

} // namespace rafuzz
