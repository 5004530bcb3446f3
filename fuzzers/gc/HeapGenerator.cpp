// Programs with a moving heap, for RewriteStatepointsForGC. Pointers live in
// variables that become phis. A variable of level N points at most 2N words
// into its object, so level 0 holds bases and every access is in bounds.

#include "fuzzers/ControlFlow.h"
#include "fuzzers/Flags.h"
#include "fuzzers/gc/Interpreter.h"
#include "model/StatepointFlag.h"
#include "runner/gc/Heap.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace rafuzz {
namespace {

constexpr unsigned MaxLevel = (gc::DataWords - 1) / 2;

struct Pointer {
  AllocaInst *Variable;
  unsigned Level;
};

class HeapWriter {
public:
  explicit HeapWriter(const Workbench &Bench)
      : Bytes(Bench.Bytes), M(Bench.M), Builder(M.getContext()),
        Word(Builder.getInt64Ty()), Managed(Builder.getPtrTy(/*AddrSpace=*/1)),
        Invokes(Bytes.pick({0U, 20U, 60U})), Deopts(Bytes.pick({2U, 0U, 6U})) {}

  /// Returns what `main` returns.
  uint64_t write();

private:
  AllocaInst *declare(Value *Initial);
  Value *read(AllocaInst *Variable);
  const Pointer &drawPointer(unsigned Level = MaxLevel);
  Value *drawCondition();
  Value *derive(const Pointer &From, unsigned Level);
  Value *linkOf(const Pointer &Base);
  void mix(Value *V);
  CallBase *call(FunctionCallee Callee, bool IsInvoke);
  void writePrologue();
  void announceTables();
  void writePoll(bool IsInvoke);
  void writeAssignment(const Pointer &To);
  void writeStatement(bool MayInvoke);

  ByteSource &Bytes;
  Module &M;
  IRBuilder<> Builder;
  IntegerType *Word;
  PointerType *Managed;
  /// The share of polls that are invokes, and the most deopt values of a call.
  unsigned Invokes, Deopts;

  Function *Main = nullptr;
  FunctionCallee New, Poll;
  std::vector<AllocaInst *> Variables, Words;
  /// By rising level.
  std::vector<Pointer> Pointers;
  AllocaInst *Checksum = nullptr;
};

} // namespace

AllocaInst *HeapWriter::declare(Value *Initial) {
  Variables.push_back(Builder.CreateAlloca(Initial->getType()));
  Builder.CreateStore(Initial, Variables.back());
  return Variables.back();
}

Value *HeapWriter::read(AllocaInst *Variable) {
  return Builder.CreateLoad(Variable->getAllocatedType(), Variable);
}

const Pointer &HeapWriter::drawPointer(unsigned Level) {
  return Bytes.pick(ArrayRef(Pointers).take_while(
      [&](const Pointer &P) { return P.Level <= Level; }));
}

Value *HeapWriter::drawCondition() {
  return Builder.CreateTrunc(
      Builder.CreateLShr(read(Checksum), Bytes.between(8, 40)),
      Builder.getInt1Ty());
}

/// The links of a chain may leave the object, as long as its end is inside.
Value *HeapWriter::derive(const Pointer &From, unsigned Level) {
  Value *P = read(From.Variable);
  unsigned Room = 2 * (Level - From.Level);
  int Offset = 0;
  // The pass gives up on chains of more than ten.
  for (unsigned N = Bytes.below(Bytes.oneIn(8) ? 13 : 4); N--;) {
    if (Room && Bytes.oneIn(3)) {
      P = Builder.CreateGEP(Word, P, Builder.CreateZExt(drawCondition(), Word));
      --Room;
    } else if (Bytes.oneIn(6)) {
      P = Builder.Insert(new BitCastInst(P, Managed));
    } else {
      int Step = int(Bytes.below(40)) - 20;
      P = Builder.CreateGEP(Word, P, Builder.getInt64(Step));
      Offset += Step;
    }
  }
  return Builder.CreateGEP(
      Word, P, Builder.getInt64(int(Bytes.between(0, Room)) - Offset));
}

Value *HeapWriter::linkOf(const Pointer &Base) {
  return Builder.CreateGEP(Word, read(Base.Variable), Builder.getInt64(-1));
}

void HeapWriter::mix(Value *V) {
  Value *Sum = Builder.CreateMul(read(Checksum), Builder.getInt64(1000003));
  Builder.CreateStore(Builder.CreateAdd(Sum, V), Checksum);
}

CallBase *HeapWriter::call(FunctionCallee Callee, bool IsInvoke) {
  std::vector<Value *> State;
  for (unsigned N = Bytes.between(0, Deopts); N--;) {
    // Statepoint lowering takes every deopt pointer for a base.
    bool IsPointer = !Pointers.empty() && Bytes.oneIn(2);
    State.push_back(
        Builder.getInt32(IsPointer ? gc::DeoptPointer : gc::DeoptWord));
    State.push_back(
        read(IsPointer ? drawPointer(0).Variable : Bytes.pick(Words)));
  }
  // Even an empty bundle gives the call a stack map when it is not rewritten.
  OperandBundleDef Deopt("deopt", State);
  Value *Argument = Builder.CreateLShr(read(Checksum), Bytes.between(8, 40));
  if (!IsInvoke)
    return Builder.CreateCall(Callee, Argument, Deopt);
  BasicBlock *NormalDest = BasicBlock::Create(M.getContext(), "", Main);
  BasicBlock *UnwindDest = BasicBlock::Create(M.getContext(), "", Main);
  return Builder.CreateInvoke(Callee, NormalDest, UnwindDest, Argument, Deopt);
}

void HeapWriter::writePoll(bool IsInvoke) {
  CallBase *Call = call(Poll, IsInvoke);
  auto *Invoke = dyn_cast<InvokeInst>(Call);
  if (!Invoke)
    return mix(Call);
  // The runner does the unwinding itself, and never calls this.
  Main->setPersonalityFn(cast<Function>(Poll.getCallee()));
  BasicBlock *Join = BasicBlock::Create(M.getContext(), "", Main);
  Builder.SetInsertPoint(Invoke->getNormalDest());
  mix(Invoke);
  Builder.CreateBr(Join);
  Builder.SetInsertPoint(Invoke->getUnwindDest());
  Builder.CreateLandingPad(Type::getTokenTy(M.getContext()), 0)
      ->setCleanup(true);
  for (unsigned N = Bytes.below(4); N--;)
    writeStatement(/*MayInvoke=*/false);
  Builder.CreateBr(Join);
  Builder.SetInsertPoint(Join);
}

void HeapWriter::writeAssignment(const Pointer &To) {
  Value *P;
  if (Bytes.oneIn(4)) {
    Value *Condition = drawCondition();
    Value *First = read(drawPointer(To.Level).Variable);
    P = Builder.CreateSelect(Condition, First,
                             read(drawPointer(To.Level).Variable));
  } else if (To.Level) {
    P = derive(drawPointer(Bytes.oneIn(2) ? 0 : To.Level), To.Level);
  } else if (Bytes.oneIn(2)) {
    P = Builder.CreateLoad(Managed, linkOf(drawPointer(0)));
  } else {
    P = call(New, /*IsInvoke=*/false);
  }
  Builder.CreateStore(P, To.Variable);
}

void HeapWriter::writeStatement(bool MayInvoke) {
  unsigned Choice = Bytes.below(10);
  if (Choice < 3)
    return writePoll(MayInvoke && Bytes.percent(Invokes));
  if (Choice < 5)
    return writeAssignment(drawPointer());
  if (Choice < 7)
    return mix(Builder.CreateLoad(Word, read(drawPointer().Variable)));
  Value *Source = read(Choice == 9 ? drawPointer(0).Variable : Checksum);
  Builder.CreateStore(Source, Choice == 7   ? read(drawPointer().Variable)
                              : Choice == 8 ? Bytes.pick(Words)
                                            : linkOf(drawPointer(0)));
}

void HeapWriter::writePrologue() {
  Checksum = declare(Builder.getInt64(Bytes.bits(8)));
  Words.push_back(declare(Builder.getInt64(Bytes.bits(Bytes.pick({1, 8})))));
  // From here on, the checksum is not a constant.
  writePoll(/*IsInvoke=*/false);
  for (unsigned N = Bytes.below(6); N--;) {
    mix(Builder.getInt64(N));
    Words.push_back(declare(read(Checksum)));
  }
  for (unsigned N = Bytes.between(1, 4); N--;)
    Pointers.push_back({declare(call(New, /*IsInvoke=*/false)), 0});
  for (unsigned Level : seq_inclusive(1U, Bytes.between(1, MaxLevel)))
    for (unsigned N = Bytes.between(1, 2); N--;)
      Pointers.push_back({declare(derive(drawPointer(), Level)), Level});
}

/// The code generator defines both symbols in the same object file.
void HeapWriter::announceTables() {
  Builder.SetInsertPoint(Main->getEntryBlock().begin());
  auto Table = [&](StringRef Name) -> Value * {
    GlobalVariable *Symbol = M.getOrInsertGlobal(Name, Builder.getInt8Ty());
    Symbol->setDSOLocal(true);
    return Symbol;
  };
  PointerType *Plain = Builder.getPtrTy();
  Builder
      .CreateCall(M.getOrInsertFunction("rafuzz_gc_start", Builder.getVoidTy(),
                                        Plain, Plain),
                  {Table("__LLVM_StackMaps"),
                   Main->hasPersonalityFn() ? Table("GCC_except_table0")
                                            : ConstantPointerNull::get(Plain)})
      ->addFnAttr(Attribute::get(M.getContext(), "gc-leaf-function"));
}

uint64_t HeapWriter::write() {
  Main = Function::Create(FunctionType::get(Word, /*isVarArg=*/false),
                          GlobalValue::ExternalLinkage, "main", M);
  Main->setGC("statepoint-example");
  New = M.getOrInsertFunction("rafuzz_gc_new", Managed, Word);
  Poll = M.getOrInsertFunction("rafuzz_gc_poll", Word, Word);

  unsigned Size = drawSize(Bytes, 4, 60);
  ControlFlow Flow(Bytes, Bytes.between(1, 2 + Size / 3));
  std::vector<BasicBlock *> Blocks;
  while (Blocks.size() != Flow.size())
    Blocks.push_back(BasicBlock::Create(M.getContext(), "", Main));
  Builder.SetInsertPoint(Blocks[0]);
  writePrologue();
  AllocaInst *Fuel = declare(Builder.getInt64(Bytes.between(1, 6)));

  for (auto [Block, Share] : enumerate(Flow.deal(Bytes, Size, 0))) {
    Builder.SetInsertPoint(Blocks[Block]);
    for (unsigned N = Share; N--;)
      writeStatement(/*MayInvoke=*/true);
    if (Flow.isExit(Block))
      break;
    BasicBlock *Next = Blocks[Flow[Block].Next];
    if (Flow.isLatch(Block))
      Builder.CreateStore(Builder.CreateSub(read(Fuel), Builder.getInt64(1)),
                          Fuel);
    if (Flow[Block].Branch)
      Builder.CreateCondBr(Flow.isLatch(Block)
                               ? Builder.CreateIsNotNeg(read(Fuel))
                               : drawCondition(),
                           Blocks[*Flow[Block].Branch], Next);
    else
      Builder.CreateBr(Next);
  }
  for (const Pointer &P : Pointers)
    if (!Bytes.oneIn(4))
      mix(Builder.CreateLoad(Word, read(P.Variable)));
  Builder.CreateRet(read(Checksum));

  uint64_t Result = interpretHeapProgram(*Main);
  announceTables();
  DominatorTree Dominators(*Main);
  PromoteMemToReg(Variables, Dominators);
  return Result;
}

static Case planHeapCase(ByteSource &Bytes, const TargetSpec &Spec) {
  Case C = planCase(Bytes, Spec, "input.ll", /*Stress=*/0);
  planExecution(Bytes, Spec, C);
  auto Add = [&](const Twine &Flag) { C.Flags.push_back(Flag.str()); };
  Add(StatepointFlag);
  if (Bytes.oneIn(2))
    Add("-spp-rematerialization-threshold=" +
        Twine(Bytes.pick({0, 1, 3, 12, 100})));
  if (Bytes.oneIn(3))
    Add("-rs4gc-remat-derived-at-uses=0");
  if (!Bytes.oneIn(3)) {
    Add("-max-registers-for-gc-values=" + Twine(Bytes.pick({256, 1, 2, 4})));
    for (StringRef Flag : {"-fixup-allow-gcptr-in-csr=1",
                           "-use-registers-for-gc-values-in-landing-pad=1"})
      if (!Bytes.oneIn(3))
        Add(Flag);
  }
  if (Bytes.oneIn(3))
    Add("-use-registers-for-deopt-values=1");
  return C;
}

extern const Generator HeapGenerator = {
    .Name = "gc",
    .Family = "gc",
    .BatchSize = 16,
    .Executes = true,
    .Supports = [](const TargetSpec &Spec) { return Spec.Name == "x86_64"; },
    .Plan = planHeapCase,
    .Build =
        [](const Workbench &Bench) {
          Bench.Input.Expected = HeapWriter(Bench).write();
        },
};

} // namespace rafuzz
