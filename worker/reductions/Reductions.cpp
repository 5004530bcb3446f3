#include "worker/reductions/Reductions.h"
#include "worker/Protocol.h"

namespace rafuzz {

ArrayRef<Reduction> allReductions() {
  static constexpr Reduction Table[] = {
      {removeFunctions, nullptr},      //
      {foldBranches, nullptr},         //
      {removeIRInstructions, nullptr}, //
      {nullptr, detachFromIR},         //
      {nullptr, removeEdges},          //
      {nullptr, removeInstructions},   //
      {nullptr, mergeBlocks},          //
      {nullptr, removeVariables},      //
      {nullptr, bypassInstructions},   //
      {nullptr, replaceByDefinitions}, //
      {nullptr, removeAsmOperands},    //
      {nullptr, simplifyOperands},     //
      {nullptr, evenOutBranches},      //
  };
  static_assert(std::size(Table) == NumReductions);
  return Table;
}

} // namespace rafuzz
