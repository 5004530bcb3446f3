// IR that cannot be executed, and so can have what the runner lacks: any
// calling convention, landing pads, asm goto, and any target. It takes the real
// passes before greedy, which leave tuples, hints, foldable loads and block
// prologues as a compiler does.

#include "fuzzers/CallingConventions.h"
#include "fuzzers/ControlFlow.h"
#include "fuzzers/Flags.h"
#include "fuzzers/Generator.h"
#include "fuzzers/ir/Values.h"
#include "support/LLVMVersions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace rafuzz {
namespace {

class FunctionWriter {
public:
  explicit FunctionWriter(const Workbench &Bench)
      : Bytes(Bench.Bytes), M(Bench.M), Target(M.getTargetTriple()),
        Builder(M.getContext()), Values(Bytes, Builder) {}

  void write(unsigned Pressure) {
    for (unsigned N = Bytes.between(1, 3); N--;)
      Types.push_back(drawType());
    Memory = new GlobalVariable(
        M, ArrayType::get(Builder.getInt64Ty(), 128), /*isConstant=*/false,
        GlobalValue::ExternalLinkage, nullptr, "memory", nullptr,
        GlobalValue::NotThreadLocal, std::nullopt);
    F = declare("main");
    drawSizeAttributes(Bytes, *F);
    for (unsigned N = Bytes.between(1, 2); N--;)
      Callees.push_back(declare("callee"));
    Calls = Bytes.pick({10U, 0U, 30U});
    Invokes = Target.isAMDGPU() ? 0 : Bytes.pick({0U, 60U});
    AsmGotos = Target.isAMDGPU() ? 0 : Bytes.pick({0U, 0U, 30U});

    unsigned Size = drawSize(Bytes, 5, 80);
    ControlFlow Flow(Bytes, Bytes.between(1, 2 + Size / 2));
    while (Blocks.size() != Flow.size())
      Blocks.push_back(BasicBlock::Create(M.getContext(), "", F));
    Builder.SetInsertPoint(Blocks.front());
    for (Argument &A : F->args())
      addVariable(&A);
    while (Variables.size() < Pressure) {
      Type *T = Bytes.pick(Types);
      addVariable(Bytes.oneIn(3) ? cast<Value>(Values.drawConstant(T))
                                 : Builder.CreateLoad(T, drawAddress()));
    }
    std::vector<unsigned> Shares = Flow.deal(Bytes, Size, 0);
    for (unsigned Block : seq(Flow.size())) {
      Builder.SetInsertPoint(Blocks[Block]);
      for (unsigned N = Shares[Block]; N--;)
        writeStatement();
      if (Flow.isExit(Block))
        writeExit();
      else
        writeBranch(Flow[Block]);
    }
    DominatorTree Dominators(*F);
    PromoteMemToReg(Variables, Dominators);
  }

private:
  Type *drawType() {
    Type *Element = Bytes.pick<Type *>(
        {Builder.getInt32Ty(), Builder.getInt64Ty(), Builder.getFloatTy(),
         Builder.getDoubleTy(), Builder.getInt16Ty(), Builder.getInt8Ty()});
    if (!Bytes.oneIn(3))
      return Element;
    unsigned Lanes = 128 / Element->getScalarSizeInBits();
    if (Target.isRISCV() && Bytes.oneIn(2))
      return ScalableVectorType::get(Element, Lanes << Bytes.below(3));
    return FixedVectorType::get(Element, std::min(Lanes << Bytes.below(2), 8U));
  }

  /// Vectors stay out of signatures: many conventions cannot pass them.
  Function *declare(const Twine &Name) {
    SmallVector<Type *> Parameters(Bytes.between(0, 9));
    for (Type *&T : Parameters)
      T = Bytes.pick(Types)->getScalarType();
    Function *New =
        Function::Create(FunctionType::get(Bytes.pick(Types)->getScalarType(),
                                           Parameters, /*isVarArg=*/false),
                         GlobalValue::ExternalLinkage, Name, M);
    New->setCallingConv(drawCallingConvention(Bytes, Target));
    return New;
  }

  void addVariable(Value *Initial) {
    Variables.push_back(Builder.CreateAlloca(Initial->getType()));
    Builder.CreateStore(Initial, Variables.back());
  }

  Value *read(AllocaInst *Variable) {
    return Builder.CreateLoad(Variable->getAllocatedType(), Variable);
  }

  Value *drawAddress() {
    return Builder.CreateConstGEP1_64(Builder.getInt64Ty(), Memory,
                                      8 * Bytes.below(8));
  }

  /// A variable's value or one lane of it, or else a load.
  Value *draw(Type *T) {
    for (unsigned Tries = 4; Tries--;) {
      AllocaInst *Variable = Bytes.pick(Variables);
      Type *Own = Variable->getAllocatedType();
      if (Own == T)
        return read(Variable);
      if (Own->getScalarType() == T)
        return Builder.CreateExtractElement(read(Variable), Bytes.below(2));
    }
    return Builder.CreateLoad(T, drawAddress());
  }

  /// Into a variable or one lane of it, or else into memory.
  void assign(Value *V) {
    AllocaInst *Variable = Bytes.pick(Variables);
    Type *Own = Variable->getAllocatedType();
    if (Own == V->getType())
      Builder.CreateStore(V, Variable);
    else if (Own->getScalarType() == V->getType())
      Builder.CreateStore(
          Builder.CreateInsertElement(read(Variable), V, Bytes.below(2)),
          Variable);
    else
      Builder.CreateStore(V, drawAddress(), /*isVolatile=*/true);
  }

  SmallVector<Value *> drawArguments(Function &Callee) {
    return map_to_vector<6>(Callee.args(),
                            [&](Argument &A) { return draw(A.getType()); });
  }

  void writeStatement() {
    if (Bytes.percent(Calls)) {
      Function &Callee = *Bytes.pick(Callees);
      CallInst *Call = Builder.CreateCall(&Callee, drawArguments(Callee));
      Call->setCallingConv(Callee.getCallingConv());
      return assign(Call);
    }
    Type *T = Bytes.pick(Types);
    Value *First = draw(Bytes.oneIn(4) ? T->getScalarType() : T);
    T = First->getType();
    assign(Bytes.oneIn(6)
               ? First
               : Values.combine(First, Bytes.oneIn(4) ? Values.drawConstant(T)
                                                      : draw(T)));
  }

  void writeExit() {
    for (AllocaInst *Variable : Variables)
      if (!Bytes.oneIn(8))
        Builder.CreateStore(read(Variable), drawAddress(), /*isVolatile=*/true);
    Builder.CreateRet(draw(F->getReturnType()));
  }

  void writeInvoke(BasicBlock *Normal, BasicBlock *AfterPad) {
    F->setPersonalityFn(cast<Constant>(
        M.getOrInsertFunction("__gxx_personality_v0", Builder.getInt32Ty())
            .getCallee()));
    BasicBlock *Pad = BasicBlock::Create(M.getContext(), "", F);
    Function &Callee = *Bytes.pick(Callees);
    Builder.CreateInvoke(&Callee, Normal, Pad, drawArguments(Callee))
        ->setCallingConv(Callee.getCallingConv());
    Builder.SetInsertPoint(Pad);
    LandingPadInst *Caught = Builder.CreateLandingPad(
        StructType::get(Builder.getPtrTy(), Builder.getInt32Ty()), 0);
    Caught->setCleanup(true);
    assign(Builder.CreateExtractValue(Caught, 1));
    Builder.CreateBr(AfterPad);
  }

  void writeAsmGoto(BasicBlock *Next, BasicBlock *Other) {
    Type *Word = Builder.getInt32Ty();
    BasicBlock *Stays = BasicBlock::Create(M.getContext(), "", F, Next);
    auto *Signature = FunctionType::get(Word, Word, /*isVarArg=*/false);
    InlineAsm *Asm = InlineAsm::get(
        Signature, "", Bytes.pick({"=r,r,!i", "=r,0,!i", "=&r,r,!i"}),
        /*hasSideEffects=*/true);
    Value *Result =
        Builder.CreateCallBr(Signature, Asm, Stays, Other, draw(Word));
    Builder.SetInsertPoint(Stays);
    assign(Result);
    Builder.CreateBr(Next);
  }

  void writeBranch(const ControlFlow::Block &Edges) {
    BasicBlock *Next = Blocks[Edges.Next];
    if (!Edges.Branch) {
      Builder.CreateBr(Next);
    } else if (Bytes.percent(Invokes)) {
      writeInvoke(Next, Blocks[*Edges.Branch]);
    } else if (Bytes.percent(AsmGotos)) {
      writeAsmGoto(Next, Blocks[*Edges.Branch]);
    } else {
      Type *T = Bytes.pick(Types)->getScalarType();
      Value *First = draw(T);
      Builder.CreateCondBr(
          Values.compare(First, draw(T)), Blocks[*Edges.Branch], Next,
          MDBuilder(M.getContext())
              .createBranchWeights(Edges.Odds, 64 - Edges.Odds));
    }
  }

  ByteSource &Bytes;
  Module &M;
  const Triple &Target;
  IRBuilder<> Builder;
  ValueWriter Values;
  SmallVector<Type *> Types;
  GlobalVariable *Memory = nullptr;
  Function *F = nullptr;
  SmallVector<Function *> Callees;
  SmallVector<BasicBlock *> Blocks;
  SmallVector<AllocaInst *> Variables;
  /// Percentages.
  unsigned Calls = 0, Invokes = 0, AsmGotos = 0;
};

} // namespace

extern const Generator AbiIRGenerator = {
    .Name = "abi-ir",
    .Family = "ir",
    .BatchSize = 12,
    .Supports = [](const TargetSpec &) { return true; },
    .Plan =
        [](ByteSource &Bytes, const TargetSpec &Spec) {
          // Arguments take registers that stress does not count.
          Case C = planCase(Bytes, Spec, "input.ll",
                            Bytes.oneIn(3) ? Bytes.between(12, 16) : 0);
          C.Flags.emplace_back(StopBeforeFramesFlag);
          return C;
        },
    .Build =
        [](const Workbench &Bench) {
          FunctionWriter(Bench).write(Bench.Bytes.between(4, 40));
        },
};

} // namespace rafuzz
