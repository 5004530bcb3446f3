// Turns calls inside the allocator into Observer events, with no edit to
// LLVM's source: lld's --wrap sends each call of a wrapped symbol here.
//
// This is the one file that sees greedy's private headers, so it is compiled
// for each variant, with -fno-access-control.

#include "RegAllocGreedy.h"
#include "allocator/Observers.h"
#include "allocator/Probe.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/VirtRegMap.h"
#include "llvm/Support/SaveAndRestore.h"

namespace rafuzz {

using Registers = SmallVectorImpl<Register>;

/// Set while greedy runs. The basic allocator and the coalescer share some of
/// the wrapped functions, and go unobserved.
static RAGreedy *Greedy;
static std::optional<Allocation> Current;
static const LiveInterval *Evictor;
/// The registers shrunk by the split or spill in progress.
static SmallVector<Register> Shrunk;

/// Both homes of this state: the ExtraRegInfo class, and RAGreedy itself.
template <typename Allocator> static const auto &stateMap(const Allocator &RA) {
  if constexpr (requires { RA.ExtraInfo; })
    return RA.ExtraInfo->Info;
  else
    return RA.ExtraRegInfo;
}

RegState Allocation::state(Register Reg) const {
  const auto &Map = stateMap(*Greedy);
  if (!Map.inBounds(Reg))
    return {};
  return {static_cast<unsigned>(Map[Reg].Stage), Map[Reg].Cascade};
}

static void observeEdit(EditKind Kind, const LiveRangeEdit &Edit,
                        function_ref<void()> Perform) {
  Register Parent = Edit.getReg();
  Shrunk.clear();
  Perform();
  append_range(Shrunk, Edit.regs());
  notify(&Observer::edited, *Current, Kind, Parent, Shrunk);
}

namespace {
/// InlineSpiller's methods have no symbols to wrap.
template <typename = decltype(&Spiller::spill)> class ObservedSpiller;
template <typename... Further>
class ObservedSpiller<void (Spiller::*)(LiveRangeEdit &, Further...)>
    : public Spiller {
public:
  explicit ObservedSpiller(Spiller *Real) : Real(Real) {}

  void spill(LiveRangeEdit &Edit, Further... Arguments) override {
    observeEdit(EditKind::Spill, Edit,
                [&] { Real->spill(Edit, Arguments...); });
  }
  ArrayRef<Register> getSpilledRegs() override {
    return Real->getSpilledRegs();
  }
  ArrayRef<Register> getReplacedRegs() override {
    return Real->getReplacedRegs();
  }
  void postOptimization() override {
    notify(&Observer::endAssignment, *Current);
    Real->postOptimization();
  }

private:
  std::unique_ptr<Spiller> Real;
};
} // namespace

static void onRun(function_ref<void()> Real, RAGreedy *RA) {
  SaveAndRestore Running(Greedy, RA);
  Real();
  if (Current)
    notify(&Observer::endAllocation, *Current);
  Current.reset();
}
PROBE(&RAGreedy::run, onRun);

// Greedy makes its spiller once it knows that there is work, and before it
// changes anything.
static Spiller *onCreateSpiller(function_ref<Spiller *()> Real) {
  Spiller *Made = Real();
  if (!Greedy)
    return Made;
  Current.emplace(*Greedy->MF, *Greedy->LIS, *Greedy->VRM, *Greedy->Matrix,
                  Greedy->RegClassInfo, *Greedy->Loops, *Greedy->MBFI);
  *Listening.Progress = Phase::InAllocator;
  notify(&Observer::beginAllocation, *Current);
  return new ObservedSpiller<>(Made);
}
PROBE(&createInlineSpiller, onCreateSpiller);

static MCRegister onSelect(function_ref<MCRegister()> Real,
                           const LiveInterval &LI, Registers &New) {
  static unsigned InProgress;
  unsigned Depth = InProgress;
  SaveAndRestore Nested(InProgress, Depth + 1);
  Register Reg = LI.reg();
  notify(&Observer::beginSelect, *Current, Reg, Depth);
  MCRegister Phys = Real();
  bool Failed = Phys == ~0U;
  notify(&Observer::endSelect, *Current, Reg, Depth,
         Selection{Failed ? MCRegister() : Phys, Failed,
                   Greedy->CutOffInfo != 0, New});
  return Phys;
}
PROBE(&RAGreedy::selectOrSplitImpl, onSelect);

static void onEvict(function_ref<void()> Real, const LiveInterval &LI) {
  notify(&Observer::beginEviction, *Current, LI.reg());
  SaveAndRestore Evicting(Evictor, &LI);
  Real();
}
PROBE(&RAGreedy::evictInterference, onEvict);

static void onRecolor(function_ref<void()> Real, const LiveInterval &LI) {
  Register Reg = LI.reg();
  notify(&Observer::beginRecoloring, *Current, Reg);
  Real();
  notify(&Observer::endRecoloring, *Current, Reg);
}
PROBE(&RAGreedy::tryLastChanceRecoloring, onRecolor);

static bool onAttempt(function_ref<bool()> Real, RAGreedy::PQueue &Queue) {
  SmallVector<Register> Candidates;
  for (auto [Priority, InvertedReg] : Queue.c)
    Candidates.push_back(~InvertedReg);
  notify(&Observer::beginAttempt, *Current, Candidates);
  bool Succeeded = Real();
  notify(&Observer::endAttempt, *Current, Succeeded);
  return Succeeded;
}
PROBE(&RAGreedy::tryRecoloringCandidates, onAttempt);

static void onAssign(function_ref<void()> Real, const LiveInterval &LI,
                     MCRegister Phys) {
  if (Current)
    notify(&Observer::assign, *Current, LI, Phys);
  Real();
}
PROBE(&LiveRegMatrix::assign, onAssign);

static void onUnassign(function_ref<void()> Real, const LiveInterval &LI) {
  if (Evictor)
    notify(&Observer::evict, *Current, *Evictor, LI);
  if (Current)
    notify(&Observer::unassign, *Current, LI, Current->VRM.getPhys(LI.reg()));
  Real();
}
PROBE(&LiveRegMatrix::unassign, onUnassign);

static void onSplit(function_ref<void()> Real, SplitEditor *Editor) {
  observeEdit(EditKind::Split, *Editor->Edit, Real);
}
PROBE(&SplitEditor::finish, onSplit);

static void onRemat(function_ref<void()> Real,
                    MachineBasicBlock::iterator Before,
                    const LiveRangeEdit::Remat &Remat) {
  Real();
  if (Current)
    notify(&Observer::rematerialized, *Current, *Remat.OrigMI,
           *std::prev(Before));
}
PROBE(&LiveRangeEdit::rematerializeAt, onRemat);

/// Chooses among overloads.
template <typename R, typename... Further>
static constexpr auto
forWholeInterval(R (LiveIntervals::*Method)(LiveInterval *, Further...)) {
  return Method;
}

static void onShrink(function_ref<void()> Real, LiveInterval *LI) {
  if (Current)
    Shrunk.push_back(LI->reg());
  Real();
}
PROBE(forWholeInterval(&LiveIntervals::shrinkToUses), onShrink);

static void onSeparate(function_ref<void()> Real, LiveInterval &LI,
                       SmallVectorImpl<LiveInterval *> &Parts) {
  Real();
  if (!Current || Parts.empty())
    return;
  SmallVector<Register> Clones;
  for (const LiveInterval *Part : Parts)
    Clones.push_back(Part->reg());
  notify(&Observer::cloned, *Current, LI.reg(), Clones);
}
PROBE(&LiveIntervals::splitSeparateComponents, onSeparate);

} // namespace rafuzz
