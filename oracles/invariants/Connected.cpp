// A live interval is one connected component. Splitting, spilling and
// rematerialization may tear one apart, but must rename the pieces before they
// finish.

#include "allocator/Printing.h"
#include "oracles/invariants/Invariants.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace rafuzz {
namespace {

class ConnectedOracle : public Oracle {
public:
  using Oracle::Oracle;

  void edited(const Allocation &A, EditKind Kind, Register Parent,
              ArrayRef<Register> Touched) override {
    for (Register Reg : Touched) {
      if (!A.LIS.hasInterval(Reg) || A.MF.getRegInfo().reg_nodbg_empty(Reg))
        continue;
      const LiveInterval &LI = A.LIS.getInterval(Reg);
      if (LI.getNumValNums() < 2)
        continue;
      unsigned Components = ConnectedVNInfoEqClasses(A.LIS).Classify(LI);
      StringRef Edit = Kind == EditKind::Split ? "split" : "spill";
      if (Components > 1)
        fail(FindingKind::DisconnectedInterval,
             "a " + Edit + " leaves an interval in several components",
             formatv("After the {0} of {1}, this interval has {2}:\n{3}", Edit,
                     nameOf(A, Parent), Components, intervalOf(A, Reg)));
    }
  }
};

} // namespace

std::unique_ptr<Oracle> createConnectedOracle(const OracleContext &Context) {
  return std::make_unique<ConnectedOracle>(OracleKind::Connected, Context);
}

} // namespace rafuzz
