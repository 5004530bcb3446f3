// Greedy must finish. Two things show that it will not, long before a timeout:
//
// - Its state comes round again and again while no register is split or
//   spilled. The state is the register in hand and each register's assignment,
//   stage and cascade.
// - It takes more registers from its queue than the function's size explains.
//
// Recoloring is a finite search, but an exponential one. A generated case that
// gets lost in it is dropped as unsupported.

#include "allocator/Printing.h"
#include "oracles/invariants/Invariants.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/VirtRegMap.h"

namespace rafuzz {
namespace {

constexpr uint64_t SelectionsPerOperand = 40;
constexpr uint64_t SelectionsForAnyFunction = 2000;
constexpr uint64_t RecoloringBudget = 5000;
/// Priorities in the queue are hidden state, so one return is no proof.
constexpr unsigned VisitsOfALoop = 8;

class TerminationOracle : public Oracle {
public:
  using Oracle::Oracle;

  void beginAllocation(const Allocation &A) override {
    Budget = SelectionsForAnyFunction;
    for (const MachineBasicBlock &MBB : A.MF)
      for (const MachineInstr &MI : MBB)
        Budget += SelectionsPerOperand * MI.getNumOperands();
    // A split can cut each register in each block.
    Budget += uint64_t(A.MF.size()) * A.MF.getRegInfo().getNumVirtRegs() * 4;
    Selections = RecoloringSteps = 0;
    noteProgress();
  }

  void edited(const Allocation &, EditKind, Register,
              ArrayRef<Register>) override {
    noteProgress();
  }

  void beginSelect(const Allocation &A, Register Reg, unsigned Depth) override {
    if (Depth) {
      if (++RecoloringSteps > RecoloringBudget && Input.hasTightLimits()) {
        unsupported("the recoloring search is too long");
        Report.abandon();
      }
      return;
    }
    if (++Selections > Budget)
      stop(
          FindingKind::StepBudget, "the allocator exceeds its step budget",
          formatv("Greedy has taken {0} registers from its queue, and has made "
                  "{1} so far. The last one is:\n{2}",
                  Selections, A.MF.getRegInfo().getNumVirtRegs(),
                  intervalOf(A, Reg)));
    // Hashing the state is slow, so wait until honest work should be over.
    if (++Idle > 8 * A.MF.getRegInfo().getNumVirtRegs())
      lookForLoop(A, Reg);
  }

private:
  void noteProgress() {
    Idle = 0;
    if (!Visits.empty())
      Visits.clear();
  }

  void lookForLoop(const Allocation &A, Register Selected) {
    hash_code State = hash_value(Selected.id());
    for (unsigned I : seq(A.MF.getRegInfo().getNumVirtRegs())) {
      Register Reg = Register::index2VirtReg(I);
      RegState S = A.state(Reg);
      State = hash_combine(State, A.VRM.getPhys(Reg).id(), S.Stage, S.Cascade);
    }
    if (++Visits[State] == VisitsOfALoop)
      stop(FindingKind::EvictionLoop, "the eviction state repeats",
           formatv(
               "Greedy is back in the same state for the {0}th time, in a "
               "cycle of {1} selections or fewer. It is about to select:\n{2}",
               VisitsOfALoop, Visits.size(), intervalOf(A, Selected)));
  }

  [[noreturn]] void stop(FindingKind Rule, const Twine &Signature,
                         const Twine &Evidence) {
    fail(Rule, Signature, Evidence);
    Report.abandon();
    std::unreachable();
  }

  uint64_t Budget = 0, Selections = 0, RecoloringSteps = 0;
  /// Selections since the last split or spill.
  uint64_t Idle = 0;
  DenseMap<hash_code, unsigned> Visits;
};

} // namespace

std::unique_ptr<Oracle> createTerminationOracle(const OracleContext &Context) {
  return std::make_unique<TerminationOracle>(OracleKind::Termination, Context);
}

} // namespace rafuzz
