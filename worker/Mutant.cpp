#include "worker/Mutant.h"
#include "allocator/Unit.h"
#include "fuzzers/mutation/Mutation.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/SourceMgr.h"

namespace rafuzz {

static Function *drawFunction(ByteSource &Bytes, Module &M,
                              function_ref<bool(Function &)> Fits) {
  auto Fitting = to_vector(make_pointer_range(make_filter_range(M, Fits)));
  return Fitting.empty() ? nullptr : Bytes.pick(Fitting);
}

/// Compiling the others would take most of the time, and show nothing new.
static void keepOnly(Function &Kept, Unit &U) {
  if (!U.module().alias_empty() || !U.module().ifunc_empty())
    return;
  for (Function &F : U.module()) {
    if (&F == &Kept || F.isDeclaration())
      continue;
    U.machineModule().deleteMachineFunctionFor(F);
    F.deleteBody();
    F.setComdat(nullptr);
  }
}

Expected<std::string> makeMutant(ByteSource &Bytes, const Case &Base,
                                 StringRef DonorText, LLVMContext &Context) {
  constexpr CodeGenFileType NoOutput = CodeGenFileType::Null;
  Expected<std::unique_ptr<Unit>> Parsed = Unit::parse(Base, NoOutput, Context);
  if (!Parsed)
    return Parsed.takeError();
  Unit &U = **Parsed;
  auto HasBody = [&](Function &F) {
    return Base.isMIR() ? U.machineModule().getMachineFunction(F) != nullptr
                        : !F.isDeclaration();
  };
  Function *Subject = drawFunction(Bytes, U.module(), HasBody);
  if (!Subject)
    return Base.Text;

  // Half the time, the file is its own donor.
  std::unique_ptr<Unit> OtherMIR;
  std::unique_ptr<Module> OtherIR;
  if (bool Borrows = Bytes.oneIn(2); Borrows && Base.isMIR()) {
    OtherMIR = expectedToOptional(
                   Unit::parse({Base.Name, DonorText.str()}, NoOutput, Context))
                   .value_or(nullptr);
  } else if (Borrows) {
    SMDiagnostic Ignored;
    OtherIR = parseIR({DonorText, "donor"}, Ignored, Context);
  }
  Function *Donor = drawFunction(Bytes,
                                 OtherMIR  ? OtherMIR->module()
                                 : OtherIR ? *OtherIR
                                           : U.module(),
                                 HasBody);
  if (!Donor)
    Donor = Subject;

  if (Base.isMIR())
    mutateMIR(Bytes, *U.machineModule().getMachineFunction(*Subject),
              *U.machineModule().getMachineFunction(*Donor));
  else
    mutateIR(Bytes, *Subject, *Donor);
  keepOnly(*Subject, U);
  // A mutant only ever runs from its text, so it needs no uselistorder.
  return Base.isMIR() ? U.print() : to_string(U.module());
}

} // namespace rafuzz
