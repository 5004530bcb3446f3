// Greedy should not run out of registers on input that has a witness or that a
// user expects to compile, and must say so on input that cannot be allocated.
// Nothing else can be judged: other allocators fail on much that greedy
// allocates, and the other way round.

#include "oracles/invariants/Exhaustion.h"
#include "allocator/Printing.h"
#include "model/Outcome.h"
#include "oracles/invariants/Invariants.h"
#include "oracles/invariants/Witness.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Function.h"

namespace rafuzz {
namespace {

class ExhaustionOracle : public Oracle {
public:
  using Oracle::Oracle;

  void beginAllocation(const Allocation &A) override {
    if (!std::exchange(Started, true))
      Fits = witnessFits(A, Input.Witness);
  }

  void endSelect(const Allocation &A, Register Reg, unsigned Depth,
                 const Selection &Result) override {
    if (Depth || !Result.Failed || Input.Unsatisfiable)
      return;
    if (Input.MustAllocate)
      abstain();
    else if (Result.CutOff)
      unsupported("recoloring stopped at a cut-off");
    else if (Input.Witness.empty())
      unsupported("the allocation failed, and there is no witness");
    else if (!Fits)
      unsupported("the allocation failed, and the witness does not fit");
    else
      fail(createWitnessFitsFinding("Greedy found no register for:\n" +
                                    intervalOf(A, Reg)));
  }

private:
  void finish(MachineFunction &MF, Pass &) override {
    if (Input.Unsatisfiable &&
        !MF.getFunction().getContext().getDiagHandlerPtr()->HasErrors)
      fail(createMissingDiagnosticFinding());
    Started = false;
  }

  bool Started = false, Fits = false;
};

} // namespace

void reportFailedAllocation(const Case &Input, StringRef Message,
                            Recompiler Recompile, Verdicts &Report) {
  Finding F =
      Finding::create(FindingKind::OutOfRegisters,
                      "out of registers, and no assignment is known to exist",
                      Message, "greedy");
  Report.fail(F);
  // MIR fixes the passes before the allocator, and names greedy.
  if (Input.isMIR())
    return;
  for (StringRef Flag :
       {"-enable-misched=false", "-regalloc=basic", "-optimize-regalloc=0"}) {
    std::vector<std::string> Flags = Input.Flags;
    Flags.emplace_back(Flag);
    if (!Recompile(Flags, CompilePurpose::Attribution))
      continue;
    F.Signature = "out of registers although an assignment exists";
    F.Evidence += ("\nWith " + Flag + ", LLVM allocates this input.").str();
    return Report.amend(F);
  }
}

std::unique_ptr<Oracle> createExhaustionOracle(const OracleContext &Context) {
  return std::make_unique<ExhaustionOracle>(OracleKind::Exhaustion, Context);
}

} // namespace rafuzz
