// Cascade numbers are what ends eviction. An evictor without one gets a fresh,
// higher one, and hands it to its victims. It may evict only a lower cascade,
// or a higher one if the eviction is urgent; never its own.

#include "allocator/Printing.h"
#include "oracles/invariants/Invariants.h"
#include "oracles/invariants/RegisterMap.h"
#include "llvm/CodeGen/LiveInterval.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterClassInfo.h"

namespace rafuzz {
namespace {

/// The default advisor's rule.
bool isUrgent(const Allocation &A, const LiveInterval &Evictor,
              const LiveInterval &Victim) {
  auto Choices = [&](const LiveInterval &LI) {
    return A.Classes.getNumAllocatableRegs(
        A.MF.getRegInfo().getRegClass(LI.reg()));
  };
  return !Evictor.isSpillable() &&
         (Victim.isSpillable() || Choices(Evictor) < Choices(Victim));
}

class CascadeOracle : public Oracle {
public:
  using Oracle::Oracle;

  void beginAllocation(const Allocation &) override {
    Newest = 0;
    Given.clear();
  }

  void beginEviction(const Allocation &A, Register Evictor) override {
    NeedsFresh = A.state(Evictor).Cascade == 0;
  }

  void evict(const Allocation &A, const LiveInterval &Evictor,
             const LiveInterval &Victim) override {
    unsigned New = A.state(Evictor.reg()).Cascade;
    unsigned Old = A.state(Victim.reg()).Cascade;
    auto Fail = [&](StringRef Signature) {
      fail(FindingKind::CascadeOrder, Signature,
           formatv("Evictor, cascade {0}: {1}\nVictim, cascade {2}: {3}\nThe "
                   "newest cascade before this eviction was {4}.",
                   New, intervalOf(A, Evictor.reg()), Old,
                   intervalOf(A, Victim.reg()), Newest));
    };
    if (std::exchange(NeedsFresh, false)) {
      if (New <= Newest)
        Fail("a fresh cascade number is not the highest");
      Newest = New;
    }
    if (New == Old)
      Fail("an eviction at an equal cascade");
    else if (New < Old && !isUrgent(A, Evictor, Victim))
      Fail("an eviction that is not urgent lowers a cascade");
    Given[Evictor.reg()] = Given[Victim.reg()] = New;
  }

  void beginSelect(const Allocation &A, Register Reg, unsigned) override {
    unsigned Cascade = A.state(Reg).Cascade;
    if (Cascade < Given[Reg])
      fail(FindingKind::CascadeOrder, "a cascade drops outside an eviction",
           formatv("{0} has cascade {1}, but its last eviction gave it {2}.",
                   nameOf(A, Reg), Cascade, Given[Reg]));
  }

private:
  unsigned Newest = 0;
  bool NeedsFresh = false;
  RegisterMap<unsigned> Given;
};

} // namespace

std::unique_ptr<Oracle> createCascadeOracle(const OracleContext &Context) {
  return std::make_unique<CascadeOracle>(OracleKind::Cascade, Context);
}

} // namespace rafuzz
