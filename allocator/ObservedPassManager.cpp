#include "allocator/ObservedPassManager.h"
#include "allocator/EditPass.h"
#include "allocator/Observers.h"
#include "allocator/PassNames.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveStacks.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/Support/CommandLine.h"

namespace rafuzz {

static cl::opt<bool> ObservesEachPass(ObserveEachPassFlag.drop_front());

static bool isObserved() {
  return *Listening.Progress == Phase::InAllocator ||
         *Listening.Progress == Phase::WithoutAllocation;
}

class ObservedPassManager::CheckpointPass : public MachineFunctionPass {
public:
  CheckpointPass(Checkpoint Point, StringRef Name)
      : MachineFunctionPass(ID), Point(Point), Name(Name) {}

  /// What crashes the verifier here is the output of the pass before.
  StringRef getPassName() const override { return Name; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addUsedIfAvailable<LiveIntervalsWrapperPass>();
    Usage.addUsedIfAvailable<LiveStacksWrapperLegacy>();
    Usage.addUsedIfAvailable<SlotIndexesWrapperPass>();
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!isObserved())
      return false;
    notify(&Observer::afterPass, Point, MF, *this);
    if (EndsStretch)
      notify(&Observer::endStretch, MF);
    if (IsLast) {
      notify(&Observer::endFunction, MF, *this);
      *Listening.Progress = Phase::AfterAllocator;
    }
    return false;
  }

  const Checkpoint Point;
  bool IsLast = true, EndsStretch = true;

private:
  static inline char ID;
  StringRef Name;
};

namespace {
/// Calls a function, and changes nothing.
class CallbackPass : public MachineFunctionPass {
public:
  explicit CallbackPass(std::function<void(MachineFunction &, Pass &)> Call)
      : MachineFunctionPass(ID), Call(std::move(Call)) {}

  StringRef getPassName() const override { return ""; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    Call(MF, *this);
    return false;
  }

private:
  static inline char ID;
  std::function<void(MachineFunction &, Pass &)> Call;
};
} // namespace

static std::optional<Checkpoint> checkpointAfter(const Pass &P) {
  if (P.getPassID() == &RAGreedyLegacyID)
    return Checkpoint::Greedy;
  if (P.getPassID() == &VirtRegRewriterID)
    return Checkpoint::Rewriter;
  if (P.getPassID() == &StackSlotColoringID)
    return Checkpoint::SlotColoring;
  return std::nullopt;
}

static bool isMachinePass(const Pass &P) {
  AnalysisUsage Usage;
  P.getAnalysisUsage(Usage);
  return P.getPassKind() == PT_Function &&
         is_contained(Usage.getRequiredSet(),
                      &MachineModuleInfoWrapperPass::ID);
}

void ObservedPassManager::add(Pass *P) {
  // Adding a pass may delete it.
  std::optional<Checkpoint> Point = checkpointAfter(*P);
  StringRef Name = getPassArgument(*P);
  bool EndsFunction = P->getPassName() == "Free MachineFunction";
  bool IsObservedAlone = ObservesEachPass && !EndsFunction && isMachinePass(*P);
  if (is_contained({"regallocfast", "regallocbasic", "regallocpbqp"}, Name))
    OtherAllocator = Name;
  else if (Name == "PBQP Register Allocator")
    OtherAllocator = "regallocpbqp";

  if (EndsFunction)
    PassManager::add(new CallbackPass([this](MachineFunction &, Pass &) {
      // A module pass may have let all functions through the allocator by now.
      Phase Reached =
          std::exchange(*Listening.Progress, Phase::BeforeAllocator);
      auto Skip = [](const Twine &Reason) {
        notify(&Observer::skippedFunction, Reason.str());
      };
      if (!OtherAllocator.empty())
        Skip("the allocator is " + OtherAllocator + ", not greedy");
      else if (!Last)
        Skip("the pipeline does not run greedy or the rewriter");
      else if (Last->Point == Checkpoint::Greedy &&
               Reached == Phase::BeforeAllocator)
        Skip("greedy has nothing to allocate, and no rewriter follows");
    }));
  if (Point && Point != Checkpoint::Greedy)
    PassManager::add(
        new CallbackPass([this, Point](MachineFunction &MF, Pass &Self) {
          // After another allocator, a proof would leave out the allocation.
          if (!isObserved() && OtherAllocator.empty())
            *Listening.Progress = Phase::WithoutAllocation;
          if (isObserved())
            notify(&Observer::beforePass, *Point, MF, Self);
        }));

  bool Adjacent = InStretch;
  // Without a model to train, this pass does nothing.
  if (P->getPassName() != "Register Allocation Pass Scoring")
    InStretch = Point.has_value();
  if (Point == Checkpoint::Greedy && !Last)
    addEditPass(*this);
  PassManager::add(P);
  if (IsObservedAlone)
    PassManager::add(new CallbackPass([Name](MachineFunction &MF, Pass &Self) {
      notify(&Observer::afterMachinePass, Name, MF, Self);
    }));
  if (!Point)
    return;

  if (Last) {
    Last->IsLast = false;
    Last->EndsStretch = !Adjacent;
  }
  Last = new CheckpointPass(*Point, Name);
  PassManager::add(Last);
}

} // namespace rafuzz
