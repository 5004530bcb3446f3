#include "fuzzers/gc/Interpreter.h"
#include "runner/gc/Heap.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

namespace rafuzz {
namespace {

/// Memory is an array of words, and a pointer is an index into it.
class Interpreter {
public:
  uint64_t run(const Function &Main);

private:
  uint64_t valueOf(const Value *V) const {
    const auto *Constant = dyn_cast<ConstantInt>(V);
    return Constant ? Constant->getZExtValue() : Values.at(V);
  }
  uint64_t call(const CallBase &Call);
  uint64_t evaluate(const Instruction &I);

  DenseMap<const Value *, uint64_t> Values;
  std::vector<uint64_t> Memory;
  uint64_t Digest = 0;
};

} // namespace

uint64_t Interpreter::call(const CallBase &Call) {
  ArrayRef<Use> State = Call.getOperandBundleAt(0).Inputs;
  for (; !State.empty(); State = State.drop_front(2))
    Digest = gc::digest(Digest, valueOf(State[0]) == gc::DeoptPointer
                                    ? Memory[valueOf(State[1])]
                                    : valueOf(State[1]));
  if (!Call.getType()->isPointerTy())
    return Digest;
  uint64_t Base = Memory.size() + 1, Content = valueOf(Call.getArgOperand(0));
  Memory.push_back(Base);
  for (unsigned N = gc::DataWords; N--;)
    Memory.push_back(Content = gc::nextContent(Content));
  return Base;
}

uint64_t Interpreter::evaluate(const Instruction &I) {
  auto Operand = [&](unsigned Number) { return valueOf(I.getOperand(Number)); };
  switch (I.getOpcode()) {
  case Instruction::Alloca:
    Memory.push_back(0);
    return Memory.size() - 1;
  case Instruction::Load:
    return Memory[Operand(0)];
  case Instruction::Store:
    return Memory[Operand(1)] = Operand(0);
  case Instruction::Add:
  case Instruction::GetElementPtr:
    return Operand(0) + Operand(1);
  case Instruction::Sub:
    return Operand(0) - Operand(1);
  case Instruction::Mul:
    return Operand(0) * Operand(1);
  case Instruction::LShr:
    return Operand(0) >> Operand(1);
  case Instruction::Trunc:
    return Operand(0) & 1;
  case Instruction::ZExt:
  case Instruction::BitCast:
    return Operand(0);
  case Instruction::ICmp:
    return int64_t(Operand(0)) > int64_t(Operand(1));
  case Instruction::Select:
    return Operand(Operand(0) ? 1 : 2);
  case Instruction::Call:
  case Instruction::Invoke:
    return call(cast<CallBase>(I));
  case Instruction::LandingPad:
    return 0;
  default:
    if (I.isTerminator())
      return 0;
    reportFatalInternalError(Twine("cannot interpret ") + I.getOpcodeName());
  }
}

uint64_t Interpreter::run(const Function &Main) {
  for (const BasicBlock *Block = &Main.getEntryBlock();;) {
    for (const Instruction &I : *Block) {
      if (isa<ReturnInst>(I))
        return valueOf(I.getOperand(0));
      uint64_t Result = evaluate(I);
      Values[&I] = Result;
    }
    const Instruction *End = Block->getTerminator();
    if (End->getNumSuccessors() == 1)
      Block = End->getSuccessor(0);
    else if (const auto *Invoke = dyn_cast<InvokeInst>(End))
      Block = End->getSuccessor(valueOf(Invoke->getArgOperand(0)) % 2);
    else
      Block =
          End->getSuccessor(!valueOf(cast<BranchInst>(End)->getCondition()));
  }
}

uint64_t interpretHeapProgram(const Function &Main) {
  return Interpreter().run(Main);
}

} // namespace rafuzz
