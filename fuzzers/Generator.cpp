#include "fuzzers/Generator.h"

namespace rafuzz {

extern const Generator AsmMIRGenerator, ExecutableMIRGenerator, IRGenerator,
    PlainGraphGenerator, RematGraphGenerator, RematExecutableGenerator,
    LoopNestGenerator, HeapGenerator, LaneMIRGenerator, BenchGenerator,
    AbiIRGenerator, CallMIRGenerator, EvictMIRGenerator, CsmithGenerator;

ArrayRef<const Generator *> allGenerators() {
  static const Generator *const Table[] = {
      &AsmMIRGenerator,          //
      &CallMIRGenerator,         //
      &EvictMIRGenerator,        //
      &ExecutableMIRGenerator,   //
      &LaneMIRGenerator,         //
      &IRGenerator,              //
      &AbiIRGenerator,           //
      &PlainGraphGenerator,      //
      &RematGraphGenerator,      //
      &RematExecutableGenerator, //
      &LoopNestGenerator,        //
      &HeapGenerator,            //
      &CsmithGenerator,          //
      &BenchGenerator,           //
  };
  return Table;
}

const Generator *findGenerator(StringRef Name) {
  for (const Generator *G : allGenerators())
    if (G->Name == Name)
      return G;
  return nullptr;
}

} // namespace rafuzz
