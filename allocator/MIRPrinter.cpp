// LLVM's MIR printer never forgets the functions that it has seen. A pipeline
// runs on many modules, so it gets this printer instead.

#include "llvm/CodeGen/MIRPrinter.h"
#include "allocator/Wrap.h"
#include "support/LLVM.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineModuleInfo.h"

namespace rafuzz {
namespace {

class ForgetfulPrinter : public MachineFunctionPass {
public:
  explicit ForgetfulPrinter(raw_ostream &OS)
      : MachineFunctionPass(ID), OS(OS) {}

  StringRef getPassName() const override { return "MIR Printing Pass"; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    raw_string_ostream Stream(Functions);
    printMIR(Stream, getAnalysis<MachineModuleInfoWrapperPass>().getMMI(), MF);
    return false;
  }

  bool doFinalization(Module &M) override {
    printMIR(OS, M);
    OS << std::exchange(Functions, "");
    return false;
  }

private:
  static inline char ID;
  raw_ostream &OS;
  std::string Functions;
};

} // namespace

WRAP(MachineFunctionPass *, CreatePrinter,
     "_ZN4llvm18createPrintMIRPassERNS_11raw_ostreamE", raw_ostream &OS) {
  return new ForgetfulPrinter(OS);
}

} // namespace rafuzz
