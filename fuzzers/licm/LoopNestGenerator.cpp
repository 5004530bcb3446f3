// Nested loops in the shape of D82709. The inner loops use constants that need
// a register, which MachineLICM hoists out of the whole nest; the outer loops
// use values that were loaded before it, and that cannot be recomputed.

#include "fuzzers/Flags.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

namespace rafuzz {
namespace {

/// What a statement does with the running sum and its operand. None of these
/// has a form with an immediate on PowerPC.
enum class Action { Store, Minimum, MultiplyAdd };

struct Statement {
  Action What;
  /// A constant, or else the number of a long-lived value.
  bool IsConstant;
  uint64_t Operand;
};

struct LoopPlan {
  unsigned Trips;
  /// What the branch weights say, which is all that the compiler knows.
  unsigned ExpectedTrips;
  std::vector<Statement> Before, After;
  std::vector<LoopPlan> Inner;
};

class NestWriter {
public:
  explicit NestWriter(const Workbench &Bench)
      : Bytes(Bench.Bytes), M(Bench.M), Builder(M.getContext()),
        Word(Builder.getInt64Ty()),
        Registers(Bench.Spec.Name == "x86_64" ? 15 : 29) {}

  /// Returns what `main` returns.
  uint64_t write();

private:
  Statement drawStatement(bool IsConstant, uint64_t Operand);
  LoopPlan drawLoop(unsigned Levels);
  uint64_t evaluate(ArrayRef<Statement> Code, uint64_t Sum) const;
  uint64_t evaluate(const LoopPlan &Loop, uint64_t Sum) const;
  Value *emit(ArrayRef<Statement> Code, Value *Sum);
  Value *emit(const LoopPlan &Loop, Value *Sum);
  Value *loadOpaque(uint64_t Content);

  ByteSource &Bytes;
  Module &M;
  IRBuilder<> Builder;
  IntegerType *Word;
  /// About how many the target has to allocate.
  unsigned Registers;
  /// MachineLICM sees no end to a value with several uses, and so overrates the
  /// pressure of the other actions.
  bool OnlyStores = Bytes.oneIn(2);

  std::vector<uint64_t> Contents;
  std::vector<Value *> LongLived;
  Value *Cell = nullptr;
};

} // namespace

Statement NestWriter::drawStatement(bool IsConstant, uint64_t Operand) {
  return {OnlyStores ? Action::Store
                     : Bytes.pick({Action::MultiplyAdd, Action::Store,
                                   Action::Minimum}),
          IsConstant, Operand};
}

LoopPlan NestWriter::drawLoop(unsigned Levels) {
  LoopPlan Loop = {Bytes.between(1, 3), Bytes.pick({32U, 2U, 4U, 8U})};
  if (Levels == 1) {
    for (unsigned N = Bytes.between(1, Registers); N--;) {
      uint64_t Small = Bytes.between(1000, 30000);
      Loop.Before.push_back(
          drawStatement(true, Bytes.oneIn(4) ? Small << 16 : Small));
    }
    for (unsigned N = Bytes.below(3); N--;)
      Loop.After.push_back(drawStatement(false, Bytes.below(Contents.size())));
    return Loop;
  }
  unsigned Share = Bytes.pick({100U, 100U, 50U});
  for (unsigned I : seq(Contents.size()))
    if (Bytes.percent(Share))
      (Bytes.oneIn(4) ? Loop.Before : Loop.After)
          .push_back(drawStatement(false, I));
  for (unsigned N = Bytes.oneIn(4) ? 2 : 1; N--;)
    Loop.Inner.push_back(drawLoop(Levels - 1));
  return Loop;
}

uint64_t NestWriter::evaluate(ArrayRef<Statement> Code, uint64_t Sum) const {
  for (const Statement &S : Code) {
    uint64_t Operand = S.IsConstant ? S.Operand : Contents[S.Operand];
    switch (S.What) {
    case Action::Store:
      Sum ^= Operand;
      break;
    case Action::Minimum:
      Sum += std::min(Sum >> 48, Operand);
      break;
    case Action::MultiplyAdd:
      Sum += (Sum >> 7) * Operand;
      break;
    }
  }
  return Sum;
}

Value *NestWriter::emit(ArrayRef<Statement> Code, Value *Sum) {
  for (const Statement &S : Code) {
    Value *Operand =
        S.IsConstant ? Builder.getInt64(S.Operand) : LongLived[S.Operand];
    switch (S.What) {
    case Action::Store:
      Builder.CreateStore(Operand, Cell, /*isVolatile=*/true);
      Sum = Builder.CreateXor(
          Sum, Builder.CreateLoad(Word, Cell, /*isVolatile=*/true));
      break;
    case Action::Minimum:
      Sum = Builder.CreateAdd(
          Sum, Builder.CreateBinaryIntrinsic(
                   Intrinsic::umin, Builder.CreateLShr(Sum, 48), Operand));
      break;
    case Action::MultiplyAdd:
      Sum = Builder.CreateAdd(
          Sum, Builder.CreateMul(Builder.CreateLShr(Sum, 7), Operand));
      break;
    }
  }
  return Sum;
}

uint64_t NestWriter::evaluate(const LoopPlan &Loop, uint64_t Sum) const {
  for (unsigned N = Loop.Trips; N--;) {
    Sum = evaluate(Loop.Before, Sum);
    for (const LoopPlan &Inner : Loop.Inner)
      Sum = evaluate(Inner, Sum);
    Sum = evaluate(Loop.After, Sum);
  }
  return Sum;
}

Value *NestWriter::emit(const LoopPlan &Loop, Value *Sum) {
  Value *Trips = loadOpaque(Loop.Trips);
  BasicBlock *Preheader = Builder.GetInsertBlock();
  Function *F = Preheader->getParent();
  BasicBlock *Header = BasicBlock::Create(M.getContext(), "loop", F);
  Builder.CreateBr(Header);
  Builder.SetInsertPoint(Header);
  PHINode *Count = Builder.CreatePHI(Word, 2);
  PHINode *Carried = Builder.CreatePHI(Word, 2);
  Count->addIncoming(Trips, Preheader);
  Carried->addIncoming(Sum, Preheader);

  Sum = emit(Loop.Before, Carried);
  for (const LoopPlan &Inner : Loop.Inner)
    Sum = emit(Inner, Sum);
  Sum = emit(Loop.After, Sum);

  Value *Left = Builder.CreateSub(Count, Builder.getInt64(1));
  Count->addIncoming(Left, Builder.GetInsertBlock());
  Carried->addIncoming(Sum, Builder.GetInsertBlock());
  BasicBlock *Exit = BasicBlock::Create(M.getContext(), "exit", F);
  Builder.CreateCondBr(
      Builder.CreateIsNotNull(Left), Header, Exit,
      MDBuilder(M.getContext()).createBranchWeights(Loop.ExpectedTrips - 1, 1));
  Builder.SetInsertPoint(Exit);
  return Sum;
}

Value *NestWriter::loadOpaque(uint64_t Content) {
  auto *Global = new GlobalVariable(M, Word, /*isConstant=*/false,
                                    GlobalValue::InternalLinkage,
                                    Builder.getInt64(Content));
  return Builder.CreateLoad(Word, Global, /*isVolatile=*/true);
}

uint64_t NestWriter::write() {
  Contents.resize(Bytes.between(1, Registers));
  for (uint64_t &Content : Contents)
    Content = Bytes.bits(8);
  uint64_t Start = Bytes.bits(8);
  LoopPlan Nest = drawLoop(Bytes.oneIn(5) ? 3 : 2);

  Function *Main = Function::Create(FunctionType::get(Word, /*isVarArg=*/false),
                                    GlobalValue::ExternalLinkage, "main", M);
  Main->setDoesNotThrow();
  Builder.SetInsertPoint(BasicBlock::Create(M.getContext(), "entry", Main));
  Cell = Builder.CreateAlloca(Word);
  for (uint64_t Content : Contents)
    LongLived.push_back(loadOpaque(Content));
  Builder.CreateRet(emit(Nest, loadOpaque(Start)));
  return evaluate(Nest, Start);
}

extern const Generator LoopNestGenerator = {
    .Name = "licm",
    .Family = "licm",
    .BatchSize = 16,
    .Executes = true,
    .Supports =
        [](const TargetSpec &Spec) {
          return Spec.Name == "ppc64le" || Spec.Name == "x86_64";
        },
    .Plan =
        [](ByteSource &Bytes, const TargetSpec &Spec) {
          // MachineLICM's limits take no notice of -stress-regalloc.
          Case C = planCase(Bytes, Spec, "input.ll", /*Stress=*/0);
          planExecution(Bytes, Spec, C);
          return C;
        },
    .Build =
        [](const Workbench &Bench) {
          Bench.Input.Expected = NestWriter(Bench).write();
        },
};

} // namespace rafuzz
