// Some assignments are not greedy's to take away.
//
// During last-chance recoloring, the register being recolored is fixed, and so
// is each candidate once it has a new place. A fixed register must not be
// evicted or become a candidate. A failed attempt restores the fixed set, and
// gives each candidate its old register back unless it is now empty or unused.
// The oracle keeps its own copy of the set, because a path that is never handed
// greedy's copy is exactly the fault to find.
//
// At any time, a reserved register is off limits, and so is one that holds a
// pre-coloured value, unless the two values are copies of each other.

#include "allocator/Printing.h"
#include "oracles/invariants/Invariants.h"
#include "oracles/invariants/RegisterMap.h"
#include "oracles/invariants/UnitRanges.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/VirtRegMap.h"

namespace rafuzz {
namespace {

/// Whether the instruction at Index copies between Reg and a physical register.
bool isCopyOfOneValue(const Allocation &A, Register Reg, SlotIndex Index) {
  const MachineInstr *MI =
      Index.isBlock() ? nullptr : A.LIS.getInstructionFromIndex(Index);
  if (!MI || !MI->isCopyLike())
    return false;
  Register To = MI->getOperand(0).getReg();
  Register From = MI->getOperand(MI->isCopy() ? 1 : 2).getReg();
  return (To == Reg && From.isPhysical()) || (From == Reg && To.isPhysical());
}

class FixedRegisterOracle : public Oracle {
public:
  using Oracle::Oracle;

  void beginSelect(const Allocation &, Register, unsigned Depth) override {
    if (Depth)
      return;
    Fixed.clear();
    Displaced.clear();
  }
  void endSelect(const Allocation &, Register Reg, unsigned Depth,
                 const Selection &Result) override {
    if (Depth && Result.Phys)
      Fixed.push_back(Reg);
  }

  void evict(const Allocation &A, const LiveInterval &Evictor,
             const LiveInterval &Victim) override {
    if (is_contained(Fixed, Victim.reg()))
      fail(FindingKind::FixedRegister, "a fixed register is evicted",
           formatv("Recoloring has fixed {0} in {1}, but {2} evicts it.\n"
                   "Victim: {3}\nEvictor: {4}",
                   nameOf(A, Victim.reg()),
                   nameOf(A, A.VRM.getPhys(Victim.reg())),
                   nameOf(A, Evictor.reg()), intervalOf(A, Victim.reg()),
                   intervalOf(A, Evictor.reg())));
  }

  void unassign(const Allocation &, const LiveInterval &LI,
                MCRegister Phys) override {
    LastHome[LI.reg()] = Phys;
  }

  void beginRecoloring(const Allocation &, Register Reg) override {
    Fixed.push_back(Reg);
  }
  void endRecoloring(const Allocation &A, Register) override {
    checkUndone(A, {});
  }

  void beginAttempt(const Allocation &A,
                    ArrayRef<Register> Candidates) override {
    checkUndone(A, Candidates);
    Attempts.push_back({Fixed.size(), Displaced.size()});
    for (Register Reg : Candidates) {
      if (is_contained(Fixed, Reg))
        fail(FindingKind::FixedRegister,
             "a fixed register is picked for recoloring",
             "This register is already fixed:\n" + intervalOf(A, Reg));
      Displaced.push_back({Reg, LastHome[Reg]});
    }
  }
  void endAttempt(const Allocation &, bool Succeeded) override {
    Attempt Start = Attempts.pop_back_val();
    if (Succeeded)
      return;
    Fixed.truncate(Start.NumFixed);
    ToRestore.assign(Displaced.begin() + Start.NumDisplaced, Displaced.end());
    Displaced.truncate(Start.NumDisplaced);
  }

  void assign(const Allocation &A, const LiveInterval &LI,
              MCRegister Phys) override {
    if (A.MF.getRegInfo().isReserved(Phys))
      return fail(FindingKind::FixedRegister, "a reserved register is assigned",
                  nameOf(A, Phys) + " goes to " + intervalOf(A, LI.reg()));
    forEachUnitRange(A, LI, Phys, [&](MCRegUnit Unit, const LiveRange &Range) {
      if (SlotIndex Clash =
              findClash(A, LI.reg(), Range, A.LIS.getRegUnit(Unit)))
        fail(FindingKind::FixedRegister,
             "a pre-coloured register is assigned over",
             formatv("{0} holds another value at {1}, but goes to {2}",
                     nameOf(A, Phys), Clash, intervalOf(A, LI.reg())));
    });
  }

private:
  struct Attempt {
    size_t NumFixed, NumDisplaced;
  };
  struct Home {
    Register Reg;
    MCRegister Phys;
  };

  static SlotIndex findClash(const Allocation &A, Register Reg,
                             const LiveRange &Range, const LiveRange &Taken) {
    if (Taken.empty())
      return {};
    for (const LiveRange::Segment &S : Range)
      for (const auto *T = Taken.find(S.start);
           T != Taken.end() && T->start < S.end; ++T)
        if (!isCopyOfOneValue(A, Reg, std::max(S.start, T->start)))
          return std::max(S.start, T->start);
    return {};
  }

  /// The undoing is over when the next attempt starts, by which time that
  /// attempt's candidates have been unassigned again.
  void checkUndone(const Allocation &A, ArrayRef<Register> Candidates) {
    for (auto [Reg, Phys] : ToRestore) {
      if (!A.LIS.hasInterval(Reg) || A.LIS.getInterval(Reg).empty() ||
          A.MF.getRegInfo().reg_nodbg_empty(Reg))
        continue;
      MCRegister Now =
          is_contained(Candidates, Reg) ? LastHome[Reg] : A.VRM.getPhys(Reg);
      if (Now != Phys)
        fail(FindingKind::FixedRegister, "a failed recoloring is not undone",
             formatv("This register was in {0} before the attempt, and is now "
                     "in {1}:\n{2}",
                     nameOf(A, Phys), nameOf(A, Now), intervalOf(A, Reg)));
    }
    ToRestore.clear();
  }

  SmallVector<Register> Fixed;
  SmallVector<Attempt> Attempts;
  /// The candidates of the open and the successful attempts.
  SmallVector<Home> Displaced;
  SmallVector<Home> ToRestore;
  RegisterMap<MCRegister> LastHome;
};

} // namespace

std::unique_ptr<Oracle>
createFixedRegisterOracle(const OracleContext &Context) {
  return std::make_unique<FixedRegisterOracle>(OracleKind::FixedRegister,
                                               Context);
}

} // namespace rafuzz
