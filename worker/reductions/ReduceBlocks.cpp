#include "worker/reductions/MachineEdits.h"
#include "worker/reductions/Reductions.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz {

/// Makes Target the block's only successor. Null leaves it none.
static void redirect(MachineBasicBlock &MBB, MachineBasicBlock *Target) {
  for (MachineInstr &MI : make_early_inc_range(MBB))
    if (MI.isTerminator() || MI.getOpcode() == TargetOpcode::INLINEASM_BR)
      MI.eraseFromParent();
  while (!MBB.succ_empty())
    MBB.removeSuccessor(MBB.succ_begin());
  if (!Target)
    return;
  MBB.addSuccessor(Target, BranchProbability::getOne());
  if (!MBB.isLayoutSuccessor(Target))
    MBB.getParent()->getSubtarget().getInstrInfo()->insertUnconditionalBranch(
        MBB, Target, DebugLoc());
}

static void removeUnreachableBlocks(MachineFunction &MF) {
  df_iterator_default_set<MachineBasicBlock *> Reachable;
  for ([[maybe_unused]] MachineBasicBlock *MBB :
       depth_first_ext(&MF, Reachable))
    ;
  for (MachineBasicBlock &MBB : MF)
    if (!Reachable.contains(&MBB))
      redirect(MBB, nullptr);
  for (MachineBasicBlock &MBB : make_early_inc_range(MF))
    if (!Reachable.contains(&MBB))
      MBB.eraseFromParent();

  SmallPtrSet<MachineBasicBlock *, 4> GotoTargets;
  for (MachineInstr *MI : instructionsOf(MF))
    if (MI->getOpcode() == TargetOpcode::INLINEASM_BR)
      for (const MachineOperand &MO : MI->operands())
        if (MO.isMBB())
          GotoTargets.insert(MO.getMBB());
  for (MachineBasicBlock &MBB : MF) {
    MBB.setIsInlineAsmBrIndirectTarget(GotoTargets.contains(&MBB));
    if (MBB.succ_size() == 1 && !MBB.getSingleSuccessor()->isEHPad() &&
        MBB.isLayoutSuccessor(MBB.getSingleSuccessor()) && !MBB.empty() &&
        MBB.back().isUnconditionalBranch())
      MBB.pop_back();
  }
  MF.RenumberBlocks();
}

void removeEdges(MachineFunction &MF, Chunk &Which) {
  for (MachineBasicBlock &MBB : MF) {
    std::optional<MachineBasicBlock *> Kept;
    if (!MBB.succ_empty() && !Which.MustRun && Which.take())
      Kept = nullptr;
    if (MBB.succ_size() > 1)
      for (MachineBasicBlock *Successor : MBB.successors())
        if ((!Which.MustRun || Successor->getNumber() > MBB.getNumber()) &&
            Which.take())
          Kept = Successor;
    if (Kept)
      redirect(MBB, *Kept);
  }
  removeUnreachableBlocks(MF);
}

/// The block's code goes to the front of its successor, and so do its edges.
static void sinkIntoSuccessor(MachineBasicBlock &MBB, MachineBasicBlock &Next) {
  redirect(MBB, nullptr);
  Next.splice(Next.begin(), &MBB, MBB.begin(), MBB.end());
  for (MachineBasicBlock *Predecessor : to_vector(MBB.predecessors())) {
    bool FellThrough =
        Predecessor->getFallThrough(/*JumpToFallThrough=*/false) == &MBB;
    Predecessor->ReplaceUsesOfBlockWith(&MBB, &Next);
    for (MachineInstr &MI : *Predecessor)
      for (MachineOperand &MO : MI.operands())
        if (MO.isMBB() && MO.getMBB() == &MBB)
          MO.setMBB(&Next);
    if (Predecessor->succ_size() == 1)
      redirect(*Predecessor, &Next);
    else if (FellThrough && !MBB.isLayoutSuccessor(&Next))
      MBB.getParent()->getSubtarget().getInstrInfo()->insertUnconditionalBranch(
          *Predecessor, &Next, DebugLoc());
  }
  MBB.eraseFromParent();
}

void mergeBlocks(MachineFunction &MF, Chunk &Which) {
  for (MachineBasicBlock &MBB : make_early_inc_range(MF)) {
    MachineBasicBlock *Next = MBB.getSingleSuccessor();
    if (!Which.take() || !Next || Next == &MBB || Next->isEHPad() ||
        MBB.isEHPad())
      continue;
    bool IsEmpty = MBB.getFirstTerminator() == MBB.begin();
    if (Next->pred_size() != 1 && (!IsEmpty || MBB.isEntryBlock()))
      continue;
    if (MBB.isEntryBlock() && !MBB.isLayoutSuccessor(Next))
      continue;
    if (Next->pred_size() == 1) {
      Next->clearLiveIns();
      for (const auto &LiveIn : MBB.liveins_dbg())
        Next->addLiveIn(LiveIn);
    }
    sinkIntoSuccessor(MBB, *Next);
  }
  removeUnreachableBlocks(MF);
}

void evenOutBranches(MachineFunction &MF, Chunk &Which) {
  for (MachineBasicBlock &MBB : MF)
    if (MBB.succ_size() > 1 && Which.take())
      for (auto *Edge = MBB.succ_begin(); Edge != MBB.succ_end(); ++Edge)
        MBB.setSuccProbability(Edge, BranchProbability(1, MBB.succ_size()));
}

} // namespace rafuzz
