// Programs of assignments to variables that all count towards the result, so
// that nearly all are live nearly everywhere. The variables start as allocas
// and become SSA at the end. Each back edge has its own countdown, and a
// function calls only earlier ones, so every program returns.

#include "fuzzers/ControlFlow.h"
#include "fuzzers/Flags.h"
#include "fuzzers/ir/AsmDialect.h"
#include "fuzzers/ir/Values.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace rafuzz {
namespace {

/// Loads and stores start in the first words of the data.
constexpr unsigned StartingWords = 13;
constexpr unsigned TupleBits = 1024;

unsigned vectorBits(const Workbench &Bench) {
  return is_contained(Bench.Input.Flags, AVX512Flag) ? 512
                                                     : Bench.Spec.VectorBits;
}

class ModuleWriter {
public:
  explicit ModuleWriter(const Workbench &Bench)
      : Bytes(Bench.Bytes), M(Bench.M), Spec(Bench.Spec),
        Dialect(*findAsmDialect(Spec)), Builder(M.getContext()),
        Values(Bytes, Builder, vectorBits(Bench)), Word(Builder.getInt64Ty()),
        Stress(stressOf(Bench.Input)),
        DataWords(StartingWords - 1 +
                  (Spec.HasTuples ? TupleBits : vectorBits(Bench)) / 64) {
    Pressure = (Stress ? Stress : 16) * Bytes.between(4, 10) / 4;
  }

  void write();

private:
  void writeFunction(Function *F, unsigned Size, unsigned NumVariables);
  void writeStatement();
  void writeCall();
  void writeAsm();
  void writeConstraints();
  void writeTupleAccess();
  void writeEnding(const ControlFlow &Flow, unsigned Block,
                   ArrayRef<BasicBlock *> Blocks);

  AllocaInst *createVariable(Value *Initial);
  Value *read(AllocaInst *Variable) {
    return Builder.CreateLoad(Variable->getAllocatedType(), Variable);
  }
  /// The value of a variable, of type T if there is one, or else converted.
  Value *draw(Type *T);
  /// Combines a variable with V, so that its old value still matters.
  void absorb(Value *V);
  Value *drawAddress() {
    return Builder.CreateConstGEP1_64(Word, Data, Bytes.below(StartingWords));
  }
  Value *loadData(Type *T);

  ByteSource &Bytes;
  Module &M;
  const TargetSpec &Spec;
  const AsmDialect &Dialect;
  IRBuilder<> Builder;
  ValueWriter Values;
  Type *Word;
  unsigned Stress, DataWords, Pressure;

  SmallVector<Type *> Types;
  bool UsesTuples = false;
  GlobalVariable *Data = nullptr;
  SmallVector<Function *> Callees;
  /// Of the function in hand.
  SmallVector<AllocaInst *> Variables, Allocas;
  DenseMap<unsigned, AllocaInst *> Countdowns;
};

} // namespace

AllocaInst *ModuleWriter::createVariable(Value *Initial) {
  AllocaInst *Variable = Builder.CreateAlloca(Initial->getType());
  Builder.CreateStore(Initial, Variable);
  return Allocas.emplace_back(Variable);
}

Value *ModuleWriter::draw(Type *T) {
  AllocaInst *Variable = Bytes.pick(Variables);
  for (unsigned Tries = 4; Tries-- && Variable->getAllocatedType() != T;)
    Variable = Bytes.pick(Variables);
  return Values.convert(read(Variable), T);
}

void ModuleWriter::absorb(Value *V) {
  AllocaInst *Variable = Bytes.pick(Variables);
  Value *Old = read(Variable);
  Builder.CreateStore(Values.combine(Old, Values.convert(V, Old->getType())),
                      Variable);
}

/// Memory holds integers only. An odd width must not be loaded from bytes that
/// were stored as another type, so such values are converted instead.
Value *ModuleWriter::loadData(Type *T) {
  if (MatrixWriter::isMatrix(T))
    return Values.convert(
        loadData(FixedVectorType::get(Builder.getInt8Ty(), 16)), T);
  Type *Stored =
      T->isVectorTy() ? VectorType::getInteger(cast<VectorType>(T)) : Word;
  Value *V = Builder.CreateAlignedLoad(Stored, drawAddress(), Align(8));
  return T->isVectorTy() && T != Stored ? Builder.CreateSIToFP(V, T)
                                        : Values.convert(V, T);
}

void ModuleWriter::writeCall() {
  Function *Callee = Bytes.pick(Callees);
  SmallVector<Value *> Arguments;
  for (Type *T : Callee->getFunctionType()->params())
    Arguments.push_back(draw(T));
  CallInst *Call = Builder.CreateCall(Callee, Arguments);
  Call->setCallingConv(Callee->getCallingConv());
  absorb(Call);
}

void ModuleWriter::writeAsm() {
  const AsmDialect::Statement &S = Bytes.pick(Dialect.Statements);
  Type *T = Builder.getIntPtrTy(M.getDataLayout());
  auto *Signature = FunctionType::get(T, {T, T}, /*isVarArg=*/false);
  InlineAsm *Asm =
      InlineAsm::get(Signature, S.Text, S.Constraints, Bytes.oneIn(2));
  absorb(Builder.CreateCall(Asm, {draw(T), draw(T)}));
}

/// Passes some variables through an empty statement, each in a narrow class.
void ModuleWriter::writeConstraints() {
  SmallVector<AllocaInst *> Passed;
  SmallVector<Value *> Arguments;
  SmallVector<Type *> Results;
  SmallVector<std::string> Constraints;
  for (unsigned N = Bytes.between(2, 4); N--;) {
    AllocaInst *Variable = Bytes.pick(Variables);
    Type *T = Variable->getAllocatedType();
    if (T->isVectorTy() ||
        !is_contained({8U, 16U, 32U, 64U}, T->getScalarSizeInBits()) ||
        (T->isIntegerTy(64) && M.getTargetTriple().isArch32Bit()))
      continue;
    Passed.push_back(Variable);
    Arguments.push_back(read(Variable));
    Results.push_back(T);
    Constraints.push_back(Bytes.oneIn(4) ? "=&" : "=");
    Constraints.back() +=
        Bytes.pick(T->isIntegerTy() ? Dialect.IntegerConstraints
                                    : Dialect.FloatConstraints);
  }
  if (Passed.size() < 2)
    return;
  append_range(Constraints, map_range(seq(Passed.size()),
                                      [](size_t I) { return utostr(I); }));
  auto *Signature = FunctionType::get(StructType::get(M.getContext(), Results),
                                      Results, false);
  Value *Call =
      Builder.CreateCall(InlineAsm::get(Signature, "", join(Constraints, ","),
                                        /*hasSideEffects=*/true),
                         Arguments);
  for (auto [I, Variable] : enumerate(Passed))
    Builder.CreateStore(Builder.CreateExtractValue(Call, I), Variable);
}

/// Loads or stores two to four vectors whose lanes alternate in memory.
void ModuleWriter::writeTupleAccess() {
  unsigned Count = Bytes.between(2, 4), Lanes = Bytes.pick({4U, 2U, 8U});
  auto *Field = FixedVectorType::get(Builder.getInt32Ty(), Lanes);
  if (Bytes.oneIn(2)) {
    SmallVector<Value *> Fields(Count);
    for (Value *&V : Fields)
      V = draw(Field);
    Value *All =
        Builder.CreateShuffleVector(concatenateVectors(Builder, Fields),
                                    createInterleaveMask(Lanes, Count));
    Builder.CreateAlignedStore(All, drawAddress(), Align(8));
    return;
  }
  Value *All = Builder.CreateAlignedLoad(
      FixedVectorType::get(Field->getElementType(), Count * Lanes),
      drawAddress(), Align(8));
  for (unsigned I : seq(Count))
    absorb(Builder.CreateShuffleVector(All, createStrideMask(I, Count, Lanes)));
}

void ModuleWriter::writeStatement() {
  switch (Bytes.below(UsesTuples ? 23 : 20)) {
  case 13:
  case 14:
    return writeCall();
  case 15:
    return writeAsm();
  case 16:
  case 17:
    return writeConstraints();
  case 18:
    return absorb(loadData(Bytes.pick(Types)));
  case 19: {
    Value *Stored = draw(Word);
    Builder.CreateAlignedStore(Stored, drawAddress(), Align(8));
    return;
  }
  case 20:
  case 21:
  case 22:
    return writeTupleAccess();
  default:
    AllocaInst *Variable = Bytes.pick(Variables);
    Type *T = Variable->getAllocatedType();
    Value *Other = Bytes.oneIn(4) ? Values.drawConstant(T) : draw(T);
    Builder.CreateStore(Values.combine(read(Variable), Other), Variable);
  }
}

void ModuleWriter::writeEnding(const ControlFlow &Flow, unsigned Block,
                               ArrayRef<BasicBlock *> Blocks) {
  const ControlFlow::Block &Edges = Flow[Block];
  if (Flow.isExit(Block)) {
    Value *Sum = Builder.getInt64(0);
    for (AllocaInst *Variable : Variables) {
      Value *Scaled = Builder.CreateMul(Sum, Builder.getInt64(3));
      Sum = Builder.CreateAdd(Scaled, Values.digest(read(Variable)));
    }
    Builder.CreateRet(
        Values.convert(Sum, Builder.getCurrentFunctionReturnType()));
    return;
  }
  if (!Edges.Branch) {
    Builder.CreateBr(Blocks[Edges.Next]);
    return;
  }
  Value *Condition;
  if (AllocaInst *Countdown = Countdowns.lookup(Block)) {
    Value *Left = Builder.CreateSub(read(Countdown), Builder.getInt32(1));
    Builder.CreateStore(Left, Countdown);
    Condition = Builder.CreateICmpSGT(Left, Builder.getInt32(0));
  } else {
    Value *First = draw(Word);
    Condition = Values.compare(First, draw(Word));
  }
  Builder.CreateCondBr(Condition, Blocks[*Edges.Branch], Blocks[Edges.Next],
                       MDBuilder(M.getContext())
                           .createBranchWeights(Edges.Odds, 64 - Edges.Odds));
}

void ModuleWriter::writeFunction(Function *F, unsigned Size,
                                 unsigned NumVariables) {
  F->setDoesNotThrow();
  ControlFlow Flow(Bytes, Bytes.between(1, 2 + Size / 3));
  SmallVector<BasicBlock *> Blocks(Flow.size());
  for (BasicBlock *&Block : Blocks)
    Block = BasicBlock::Create(M.getContext(), "", F);

  Builder.SetInsertPoint(Blocks.front());
  Variables.clear();
  Allocas.clear();
  Countdowns.clear();
  for (Argument &A : F->args())
    Variables.push_back(createVariable(&A));
  while (Variables.size() < NumVariables) {
    Type *T = Bytes.pick(Types);
    Variables.push_back(
        createVariable(Bytes.oneIn(5) ? Values.drawConstant(T) : loadData(T)));
  }
  for (unsigned Block : seq(Flow.size()))
    if (Flow.isLatch(Block))
      Countdowns[Block] = createVariable(Builder.getInt32(Bytes.between(2, 4)));

  std::vector<unsigned> Shares = Flow.deal(Bytes, Size, Size / 4);
  for (unsigned Block : seq(Flow.size())) {
    Builder.SetInsertPoint(Blocks[Block]);
    for (unsigned N = Shares[Block]; N--;)
      writeStatement();
    writeEnding(Flow, Block, Blocks);
  }
  DominatorTree Dominators(*F);
  PromoteMemToReg(Allocas, Dominators);
}

void ModuleWriter::write() {
  for (unsigned N = Bytes.between(1, 4); N--;)
    Types.push_back(Values.drawType());
  UsesTuples = Spec.HasTuples && Bytes.oneIn(3);
  if (UsesTuples)
    Types.push_back(FixedVectorType::get(Builder.getInt32Ty(), 4));
  SmallVector<uint64_t> Words(DataWords);
  for (uint64_t &W : Words)
    W = Bytes.bits(8);
  Constant *Initial = ConstantDataArray::get(M.getContext(), Words);
  Data = new GlobalVariable(M, Initial->getType(), /*isConstant=*/false,
                            GlobalValue::InternalLinkage, Initial, "data");
  Data->setAlignment(Align(8));

  auto Declare = [&](const Twine &Name, Type *Result,
                     ArrayRef<Type *> Parameters) {
    return Function::Create(
        FunctionType::get(Result, Parameters, /*isVarArg=*/false),
        GlobalValue::ExternalLinkage, Name, M);
  };
  Callees.push_back(Declare("rafuzz_mix", Word, {Word, Word}));
  if (Bytes.oneIn(3)) {
    SmallVector<Type *> Parameters(Bytes.between(1, 10));
    for (Type *&T : Parameters)
      T = Bytes.pick(Types);
    Function *Helper = Declare("helper", Bytes.pick(Types), Parameters);
    Helper->setLinkage(GlobalValue::InternalLinkage);
    Helper->setCallingConv(Bytes.pick({CallingConv::C, CallingConv::Fast}));
    writeFunction(Helper, Bytes.between(2, 10), 1);
    Callees.push_back(Helper);
  }
  // Under stress, the hints for accumulators trip a known assertion.
  if (Spec.HasMMA && Bytes.oneIn(Stress ? 32 : 2))
    for (unsigned N = Bytes.between(1, 2); N--;)
      Types.push_back(Values.drawMatrixType());
  writeFunction(Declare("main", Word, {}), drawSize(Bytes, 10, 200), Pressure);
}

static unsigned drawStress(ByteSource &Bytes, const TargetSpec &Spec) {
  if (Bytes.oneIn(3))
    return 0;
  // RISC-V's seventh register costs more, and a limit that cuts into those
  // trips a known assertion.
  bool StaysCheap = Triple(Spec.Triple).isRISCV() && !Bytes.oneIn(16);
  return Bytes.between(5, StaysCheap ? 6 : 8);
}

extern const Generator IRGenerator = {
    .Name = "ir",
    .Family = "ir",
    .BatchSize = 16,
    .Executes = true,
    .Supports =
        [](const TargetSpec &Spec) { return findAsmDialect(Spec) != nullptr; },
    .Plan =
        [](ByteSource &Bytes, const TargetSpec &Spec) {
          Case C = planCase(Bytes, Spec, "input.ll", drawStress(Bytes, Spec));
          planExecution(Bytes, Spec, C);
          return C;
        },
    .Build = [](const Workbench &Bench) { ModuleWriter(Bench).write(); },
};

} // namespace rafuzz
