#include "allocator/Printing.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/VirtRegMap.h"
#include "llvm/Support/ScopedPrinter.h"

namespace rafuzz {

std::string nameOf(const Allocation &A, Register Reg) {
  return to_string(printReg(Reg, &A.VRM.getTargetRegInfo()));
}

std::string intervalOf(const Allocation &A, Register Reg) {
  return A.LIS.hasInterval(Reg) ? to_string(A.LIS.getInterval(Reg))
                                : nameOf(A, Reg);
}

StringRef stageName(unsigned Stage) {
  static constexpr StringLiteral Names[] = {
      "RS_New", "RS_Assign", "RS_Split", "RS_Split2", "RS_Spill", "RS_Done"};
  return Stage < std::size(Names) ? Names[Stage] : "a later stage";
}

} // namespace rafuzz
