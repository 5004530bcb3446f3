#include "allocator/EditPass.h"
#include "allocator/Observers.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/SaveAndRestore.h"

namespace rafuzz {

static cl::opt<bool> Enabled(EditFlag.drop_front());
Edit PendingEdit;

namespace {
class EditPass : public MachineFunctionPass {
public:
  EditPass() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return "rematerializer"; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<LiveIntervalsWrapperPass>();
    Usage.addRequired<MachineDominatorTreeWrapperPass>();
    Usage.addPreserved<LiveIntervalsWrapperPass>();
    Usage.addPreserved<SlotIndexesWrapperPass>();
    Usage.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!PendingEdit)
      return false;
    // An error in here is a finding, and not a refusal of the input.
    SaveAndRestore Subject(*Listening.Progress, Phase::InAllocator);
    PendingEdit(MF, getAnalysis<LiveIntervalsWrapperPass>().getLIS(),
                getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree());
    return true;
  }

private:
  static inline char ID;
};
} // namespace

void addEditPass(legacy::PassManagerBase &Passes) {
  if (Enabled)
    Passes.add(new EditPass);
}

} // namespace rafuzz
