// No two virtual registers are live on one register unit at once, and
// LiveRegMatrix holds exactly what VirtRegMap says. The oracle rebuilds the
// occupation of each unit from VirtRegMap and the intervals alone.
//
// Spill hoisting shrinks intervals without telling the matrix. The excess does
// no harm to queries, only to a later unassign, which AMDGPU alone does. So
// elsewhere, after hoisting, the matrix need only cover what is live.

#include "allocator/Printing.h"
#include "oracles/invariants/Invariants.h"
#include "oracles/invariants/UnitRanges.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

namespace rafuzz {
namespace {

struct Occupation {
  SlotIndex Start, End;
  const LiveInterval *Owner;
  /// Orders as Start does, without following its pointer.
  int Position;
};

class MatrixOracle : public Oracle {
public:
  using Oracle::Oracle;

  void beginAllocation(const Allocation &A) override {
    Spilled = false;
    BeganStale = A.MF.getTarget().getTargetTriple().isAMDGCN() && isStale(A);
  }
  void edited(const Allocation &, EditKind Kind, Register,
              ArrayRef<Register>) override {
    Spilled |= Kind == EditKind::Spill;
  }

  void endAssignment(const Allocation &A) override { check(A, "", agrees); }
  void endAllocation(const Allocation &A) override {
    if (Spilled)
      check(A, " after spill hoisting",
            A.MF.getTarget().getTargetTriple().isAMDGCN() ? agrees : covers);
  }

private:
  /// SIPreAllocateWWMRegs leaves the registers that it rewrites in the matrix.
  bool isStale(const Allocation &A) {
    const LiveIntervalUnion *Unions = A.Matrix.getLiveUnions();
    auto All = seq(A.VRM.getTargetRegInfo().getNumRegUnits());
    if (all_of(All, [&](unsigned Unit) { return Unions[Unit].empty(); }))
      return false;
    collect(A);
    return any_of(All, [&](unsigned Unit) {
      return merge(Units[Unit]) || !agrees(Units[Unit], Unions[Unit]);
    });
  }

  void check(const Allocation &A, StringRef When,
             bool (*IsRight)(ArrayRef<Occupation>, const LiveIntervalUnion &)) {
    if (A.MF.getProperties().hasFailedRegAlloc())
      return unsupported("the allocation failed");
    const TargetRegisterInfo &TRI = A.VRM.getTargetRegInfo();
    collect(A);
    // An overlap is the worse fault, so it gets the function's verdict.
    for (unsigned Unit : seq(TRI.getNumRegUnits()))
      if (const Occupation *Second = merge(Units[Unit]))
        return fail(FindingKind::UnitOverlap,
                    "two registers overlap on one unit" + When,
                    formatv("Both are live on {0} at {1}:\n{2}\n{3}",
                            printRegUnit(MCRegUnit(Unit), &TRI), Second->Start,
                            intervalOf(A, Second[-1].Owner->reg()),
                            intervalOf(A, Second->Owner->reg())));
    if (BeganStale)
      return unsupported("an earlier pass left the matrix stale");
    for (unsigned Unit : seq(TRI.getNumRegUnits()))
      if (!IsRight(Units[Unit], A.Matrix.getLiveUnions()[Unit]))
        return fail(FindingKind::StaleMatrix,
                    "LiveRegMatrix disagrees with VirtRegMap" + When,
                    describe(A, Unit));
  }

  void collect(const Allocation &A) {
    const MachineRegisterInfo &MRI = A.MF.getRegInfo();
    Units.resize(A.VRM.getTargetRegInfo().getNumRegUnits());
    for (auto &Unit : Units)
      Unit.clear();
    SlotIndex Zero = A.LIS.getSlotIndexes()->getZeroIndex();
    for (unsigned I : seq(MRI.getNumVirtRegs())) {
      Register Reg = Register::index2VirtReg(I);
      if (!A.VRM.hasPhys(Reg) || !A.LIS.hasInterval(Reg))
        continue;
      const LiveInterval &LI = A.LIS.getInterval(Reg);
      forEachUnitRange(A, LI, A.VRM.getPhys(Reg),
                       [&](MCRegUnit Unit, const LiveRange &Range) {
                         for (const LiveRange::Segment &S : Range)
                           Units[unsigned(Unit)].push_back(
                               {S.start, S.end, &LI, Zero.distance(S.start)});
                       });
    }
  }

  /// Sorts, and joins the pieces of one owner that touch, as the matrix does.
  /// Returns the later of two pieces that overlap, if any.
  static const Occupation *merge(std::vector<Occupation> &Unit) {
    if (Unit.empty())
      return nullptr;
    llvm::sort(Unit, [](auto &L, auto &R) { return L.Position < R.Position; });
    Occupation *Last = Unit.data();
    for (const Occupation &Next : drop_begin(Unit)) {
      if (Next.Owner == Last->Owner && Next.Start <= Last->End) {
        Last->End = std::max(Last->End, Next.End);
        continue;
      }
      *++Last = Next;
      if (Last->Start < Last[-1].End)
        return Last;
    }
    Unit.resize(Last + 1 - Unit.data());
    return nullptr;
  }

  /// A stale entry may point to a deleted interval, so it is never followed.
  static bool agrees(ArrayRef<Occupation> Unit,
                     const LiveIntervalUnion &Union) {
    if (Unit.empty())
      return Union.empty();
    auto I = Union.getMap().begin();
    for (const Occupation &O : Unit) {
      if (!I.valid() || I.start() != O.Start || I.stop() != O.End ||
          I.value() != O.Owner)
        return false;
      ++I;
    }
    return !I.valid();
  }

  static bool covers(ArrayRef<Occupation> Unit,
                     const LiveIntervalUnion &Union) {
    if (Unit.empty())
      return true;
    auto I = Union.getMap().begin();
    return all_of(Unit, [&](const Occupation &O) {
      I.advanceTo(O.Start);
      return I.valid() && I.start() <= O.Start && I.stop() >= O.End;
    });
  }

  std::string describe(const Allocation &A, unsigned Unit) {
    std::string Text;
    raw_string_ostream OS(Text);
    OS << "Unit " << printRegUnit(MCRegUnit(Unit), &A.VRM.getTargetRegInfo())
       << "\nBy VirtRegMap:";
    for (const Occupation &O : Units[Unit])
      OS << " [" << O.Start << ',' << O.End
         << "):" << nameOf(A, O.Owner->reg());
    OS << "\nIn the matrix:";
    for (auto I = A.Matrix.getLiveUnions()[Unit].getMap().begin(); I.valid();
         ++I)
      OS << " [" << I.start() << ',' << I.stop() << ')';
    return Text;
  }

  bool Spilled = false, BeganStale = false;
  /// Static, to keep its storage from case to case.
  static inline std::vector<std::vector<Occupation>> Units;
};

} // namespace

std::unique_ptr<Oracle> createMatrixOracle(const OracleContext &Context) {
  return std::make_unique<MatrixOracle>(OracleKind::Matrix, Context);
}

} // namespace rafuzz
