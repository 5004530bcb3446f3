#include "allocator/Statepoints.h"
#include "allocator/Observers.h"
#include "allocator/PassNames.h"
#include "model/StatepointFlag.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar/RewriteStatepointsForGC.h"

namespace rafuzz {

static cl::opt<bool> Enabled(StatepointFlag.drop_front());

void rewriteStatepointsIfAsked(Module &M, TargetMachine &Machine) {
  if (!Enabled)
    return;
  FunctionAnalysisManager Functions;
  ModuleAnalysisManager Modules;
  Functions.registerPass([] { return PassInstrumentationAnalysis(); });
  Functions.registerPass([] { return DominatorTreeAnalysis(); });
  Functions.registerPass([] { return TargetLibraryAnalysis(); });
  Functions.registerPass([&] { return Machine.getTargetIRAnalysis(); });
  Modules.registerPass([] { return PassInstrumentationAnalysis(); });
  Modules.registerPass(
      [&] { return FunctionAnalysisManagerModuleProxy(Functions); });

  SaveAndRestore<StringRef> Running(UnmanagedPass, StatepointFlag.drop_front());
  RewriteStatepointsForGC().run(M, Modules);
  if (verifyModule(M, &errs()))
    reportFatalInternalError("the IR with statepoints does not verify");
  notify(&Observer::rewroteStatepoints, M);
}

} // namespace rafuzz
