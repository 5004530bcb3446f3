#include "allocator/Unit.h"
#include "allocator/Flags.h"
#include "support/LLVMVersions.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/MIRPrinter.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

namespace rafuzz {

Unit::Unit() = default;

Unit::~Unit() {
  if (UsualCodeModel)
    Passes->machine().setCodeModel(*UsualCodeModel);
  if (M && Passes)
    for (Function &F : *M)
      machineModule().deleteMachineFunctionFor(F);
}

Expected<std::unique_ptr<Unit>> Unit::create(const Case &Input,
                                             CodeGenFileType FileType,
                                             LLVMContext &Context) {
  Expected<Pipeline &> Passes = Pipeline::get(Triple(), FileType);
  if (!Passes)
    return Passes.takeError();
  std::unique_ptr<Unit> U(new Unit);
  U->Passes = &*Passes;
  U->M = std::make_unique<Module>(Input.Name, Context);
  U->M->setTargetTriple(Passes->machine().getTargetTriple());
  U->M->setDataLayout(Passes->machine().createDataLayout());
  return U;
}

Expected<std::unique_ptr<Unit>>
Unit::parse(const Case &Input, CodeGenFileType FileType, LLVMContext &Context) {
  if (!Input.isMIR() && !runPassFlag().empty())
    return makeError("-run-pass is for .mir files only");

  std::unique_ptr<Unit> U(new Unit);
  std::string Message;
  raw_string_ostream OS(Message);
  // The parser needs the data layout as soon as it has seen the triple.
  auto ChooseLayout = [&](StringRef TripleName,
                          StringRef) -> std::optional<std::string> {
    Expected<Pipeline &> Passes = Pipeline::get(Triple(TripleName), FileType);
    if (!Passes) {
      OS << toString(Passes.takeError());
      return std::nullopt;
    }
    U->Passes = &*Passes;
    return Passes->machine().createDataLayout().getStringRepresentation();
  };

  StringRef Text = Input.Text;
  Text.consume_front("\xEF\xBB\xBF");
  auto Buffer = MemoryBuffer::getMemBuffer(Text, Input.Name);
  if (Input.isMIR()) {
    U->Parser = createMIRParser(std::move(Buffer), Context, addFlagAttributes);
    U->M = U->Parser->parseIRModule(ChooseLayout);
  } else {
    SMDiagnostic Diagnostic;
    U->M = parseIR(*Buffer, Diagnostic, Context, ParserCallbacks(ChooseLayout));
    if (!U->M)
      Diagnostic.print(nullptr, OS, /*ShowColors=*/false);
  }
  if (!U->M || !U->Passes || verifyModule(*U->M, &OS))
    return createStringError(Message);

  TargetMachine &Machine = U->Passes->machine();
  if (!tripleFlag().empty())
    U->M->setTargetTriple(Triple(Triple::normalize(tripleFlag())));
  if (U->M->getCodeModel() && !codegen::getExplicitCodeModel()) {
    U->UsualCodeModel = Machine.getCodeModel();
    Machine.setCodeModel(*U->M->getCodeModel());
  }
  for_each(*U->M, addFlagAttributes);
  if (U->Parser && U->Parser->parseMachineFunctions(*U->M, U->machineModule()))
    return makeError("the MIR does not parse");
  return U;
}

std::string Unit::print() {
  cl::Option &Simplify = *cl::getRegisteredOptions()["simplify-mir"];
  Simplify.addOccurrence(0, Simplify.ArgStr, "");
  scope_exit Restore([&] { Simplify.reset(); });

  std::string Functions, Text;
  raw_string_ostream FunctionStream(Functions), OS(Text);
  for (const Function &F : *M)
    if (const MachineFunction *MF = machineModule().getMachineFunction(F))
      printMIR(FunctionStream, machineModule(), *MF);
  // Passes iterate over use lists, so their order affects the generated code.
  if (Functions.empty())
    M->print(OS, /*AAW=*/nullptr, /*ShouldPreserveUseListOrder=*/true);
  else
    printMIR(OS, *M);
  return Text + Functions;
}

} // namespace rafuzz
