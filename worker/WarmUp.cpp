#include "worker/WarmUp.h"
#include "oracles/execution/Emulator.h"
#include "oracles/execution/Execution.h"
#include "worker/CaseSource.h"
#include "worker/RematTrips.h"
#include "worker/external/ExternalLLC.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"

namespace rafuzz {

void warmUp(const Request &R) {
  // If the program is no llc, the child tries again and reports why.
  if (!R.LLC.empty())
    consumeError(ExternalLLC::get(R.LLC).takeError());
  // Nothing that a user's file can break may run in the supervisor.
  if (R.Generator == Mutator)
    return;
  static StringSet<> Warm;
  // What the reducer's candidates run on.
  static const TargetSpec *LastExecuted;
  // Enough generated cases to meet each pipeline that a generator may choose.
  unsigned Count = R.Generator.empty() ? R.What == Mode::WarmUp
                   : Warm.insert(R.Generator + ' ' + R.Target).second ? 24
                                                                      : 0;
  Request Sample = Count ? R : Request();
  Sample.Bytes.reset();
  for (unsigned Offset : seq(Count)) {
    CaseSource Source(Sample, Offset);
    const Case &Input = Source.input();
    std::optional<LLVMContext> Private;
    auto U = expectedToOptional(
        Source.load(Input.RematSeed ? flagsOfTrips(Input) : Input.Flags,
                    fileTypeFor(R, Input),
                    R.Generator.empty() ? Private.emplace() : sharedContext()));
    if (U && Input.Execute)
      LastExecuted = runnableTarget((*U)->module().getTargetTriple());
  }

  // An emulator that the supervisor starts outlives the children. If it does
  // not start, the child tries again and reports why.
  const Generator *G = findGenerator(R.Generator);
  if (G && G->Executes)
    consumeError(Emulator::get(*findTarget(R.Target)).takeError());
  else if (R.Input.Execute && LastExecuted)
    consumeError(Emulator::get(*LastExecuted).takeError());
}

} // namespace rafuzz
