// Just enough to get IR small before it becomes MIR, or if it cannot.

#include "worker/reductions/Reductions.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace rafuzz {

void removeFunctions(Module &M, Chunk &Which) {
  if (Which.take())
    StripDebugInfo(M);
  for (Function &F : M) {
    if (F.isDeclaration() || !Which.take())
      continue;
    F.deleteBody();
    F.setComdat(nullptr);
  }
  for (GlobalValue &G : make_early_inc_range(M.global_values())) {
    G.removeDeadConstantUsers();
    if (G.use_empty() && (G.isDeclaration() || !isa<Function>(G)))
      G.eraseFromParent();
  }
}

void foldBranches(Module &M, Chunk &Which) {
  for (Function &F : M) {
    DenseSet<BasicBlock *> Passed;
    for (BasicBlock &Block : F) {
      Passed.insert(&Block);
      Instruction *Branch = Block.getTerminator();
      if (!isa<BranchInst, SwitchInst>(Branch) ||
          Branch->getNumSuccessors() < 2)
        continue;
      BasicBlock *Kept = nullptr;
      for (BasicBlock *Successor : successors(Branch))
        if (!(Which.MustRun && Passed.contains(Successor)) && Which.take())
          Kept = Successor;
      if (!Kept)
        continue;
      bool Skipped = false;
      for (BasicBlock *Successor : to_vector(successors(Branch)))
        if (Successor != Kept || std::exchange(Skipped, true))
          Successor->removePredecessor(&Block, /*KeepOneInputPHIs=*/true);
      IRBuilder<>(Branch).CreateBr(Kept);
      Branch->eraseFromParent();
    }
    if (!F.isDeclaration())
      EliminateUnreachableBlocks(F);
    for (BasicBlock &Block : make_early_inc_range(F))
      MergeBlockIntoPredecessor(&Block);
  }
}

/// One is safe as a divisor and as a shift, which zero and poison are not.
static Constant *harmlessValue(Type *T, bool MustRun) {
  if (T->isIntOrIntVectorTy())
    return ConstantInt::get(T, !T->isIntOrIntVectorTy(1));
  if (T->isFPOrFPVectorTy())
    return ConstantFP::get(T, 1);
  if (T->isStructTy() || (T->isPointerTy() && !MustRun))
    return Constant::getNullValue(T);
  return nullptr;
}

void removeIRInstructions(Module &M, Chunk &Which) {
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (I.isTerminator() || I.isEHPad() || !Which.take())
        continue;
      // A store may be what makes a later load defined.
      if (auto *Store = dyn_cast<StoreInst>(&I);
          Store && Which.MustRun && !isa<Constant>(Store->getPointerOperand()))
        continue;
      if (Constant *Value = harmlessValue(I.getType(), Which.MustRun))
        I.replaceAllUsesWith(Value);
      if (I.use_empty())
        I.eraseFromParent();
    }
  }
}

} // namespace rafuzz
