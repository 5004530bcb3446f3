#include "fuzzers/mir/executable/Program.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

namespace rafuzz {

constexpr unsigned MemoryNumber = 9;

Program::Program(MachineFunction &MF, const ControlFlow &Flow,
                 const TargetSpec &Spec)
    : Function(MF, Flow), Flow(Flow), Spec(Spec),
      TRI(*MF.getSubtarget().getRegisterInfo()), Steps(Flow.size()) {
  MF.getFrameInfo().CreateStackObject(MemoryBytes, Align(16),
                                      /*isSpillSlot=*/false);
}

const Snippet &Program::snippetOf(StringRef Text) {
  static DenseMap<std::pair<const TargetRegisterInfo *, const char *>,
                  Snippet *>
      Parsed;
  Snippet *&Entry = Parsed[{&TRI, Text.begin()}];
  if (!Entry)
    Entry = new Snippet(Text, Function.function());
  return *Entry;
}

bool Program::overlap(const TargetRegisterClass *A,
                      const TargetRegisterClass *B) const {
  return TRI.getRegSizeInBits(*A) == TRI.getRegSizeInBits(*B) &&
         TRI.getCommonSubClass(A, B);
}

Register Program::add(const Operation &Op, Operands With) {
  const Snippet &Code = snippetOf(Op.MIR);
  Bits Mask = 0;
  if (const TargetRegisterClass *Class = Code.classOf(0)) {
    if (!With.Result)
      With.Result = Function.createVariable(Class);
    Mask = ~Bits(0) >> (128 - TRI.getRegSizeInBits(*Class).getFixedValue());
  }
  Register Variables[MemoryNumber + 1] = {With.Result, With.A, With.B};
  Variables[MemoryNumber] = Memory;
  Code.stamp(Function, Block,
             {Variables, With.Imm, Flow[Block].Branch.value_or(0)});
  Steps[Block].push_back({&Op, With, Mask});
  return With.Result;
}

void Program::endBlock() {
  if (!Flow.isExit(Block) && Flow[Block].Next != Block + 1)
    snippetOf(Spec.Jump).stamp(Function, Block, {.Target = Flow[Block].Next});
  ++Block;
}

uint64_t Program::interpret() const {
  uint8_t Bytes[MemoryBytes] = {};
  // Variable N is at N + 1, and the missing operands all share the first place.
  std::vector<Bits> Values(Function.numVariables() + 1);
  auto ValueOf = [&](Register R) -> Bits & {
    return Values[R ? R.virtRegIndex() + 1 : 0];
  };
  for (unsigned At = 0;;) {
    Bits Last = 0;
    for (const auto &[Op, With, Mask] : Steps[At]) {
      Last = Op->Evaluate({ValueOf(With.A), ValueOf(With.B), With.Imm, Bytes});
      ValueOf(With.Result) = Last & Mask;
    }
    if (Flow.isExit(At))
      return Last;
    At = Flow[At].Branch && Last ? *Flow[At].Branch : Flow[At].Next;
  }
}

uint64_t Program::finish() {
  uint64_t Result = interpret();
  Function.finish();
  MachineFunction &MF = Function.function();
  bool Calls = any_of(MF, [](const MachineBasicBlock &MBB) {
    return any_of(MBB, [](const MachineInstr &MI) { return MI.isCall(); });
  });
  MF.getFrameInfo().setHasCalls(Calls);
  MF.getFrameInfo().setAdjustsStack(Calls);
  return Result;
}

} // namespace rafuzz
