// Stages are what ends splitting, so a register's stage never goes back. The
// one exception is a register that falls apart: its pieces start again.

#include "allocator/Printing.h"
#include "oracles/invariants/Invariants.h"
#include "oracles/invariants/RegisterMap.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace rafuzz {
namespace {

class StageOracle : public Oracle {
public:
  using Oracle::Oracle;

  void beginAllocation(const Allocation &) override { Seen.clear(); }

  void beginSelect(const Allocation &A, Register Reg, unsigned) override {
    poll(A, Reg);
  }
  void endSelect(const Allocation &A, Register Reg, unsigned,
                 const Selection &Result) override {
    poll(A, Reg);
    for (Register Pending : Result.Pending)
      poll(A, Pending);
  }
  void endAssignment(const Allocation &A) override {
    for (unsigned I : seq(A.MF.getRegInfo().getNumVirtRegs()))
      poll(A, Register::index2VirtReg(I));
  }

  void cloned(const Allocation &, Register Reg, ArrayRef<Register>) override {
    Seen[Reg] = 0;
  }

private:
  void poll(const Allocation &A, Register Reg) {
    unsigned Now = A.state(Reg).Stage;
    unsigned Before = std::exchange(Seen[Reg], Now);
    if (Now < Before)
      fail(FindingKind::StageOrder, "a stage goes back to " + stageName(Now),
           formatv("This register was at {0} and is now at {1}:\n{2}",
                   stageName(Before), stageName(Now), intervalOf(A, Reg)));
  }

  RegisterMap<unsigned> Seen;
};

} // namespace

std::unique_ptr<Oracle> createStageOracle(const OracleContext &Context) {
  return std::make_unique<StageOracle>(OracleKind::Stage, Context);
}

} // namespace rafuzz
