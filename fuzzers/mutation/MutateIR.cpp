#include "fuzzers/mutation/Mutation.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

namespace rafuzz {

/// A type that every target can load, store and compute with.
static bool isPlain(const Type *T) {
  const Type *Scalar = T->getScalarType();
  return !T->isScalableTy() && T->getPrimitiveSizeInBits() <= 512 &&
         (Scalar->isFloatTy() || Scalar->isDoubleTy() ||
          (Scalar->isIntegerTy() && Scalar->getIntegerBitWidth() <= 64));
}

namespace {

class IRMutator {
public:
  IRMutator(ByteSource &Bytes, Function &F)
      : Bytes(Bytes), F(F), Dominators(F), Builder(F.getContext()),
        Memory(new GlobalVariable(
            *F.getParent(), ArrayType::get(Builder.getInt64Ty(), 256),
            /*isConstant=*/false, GlobalValue::ExternalLinkage, nullptr,
            "rafuzz.memory", nullptr, GlobalValue::NotThreadLocal,
            std::nullopt)) {
    for (BasicBlock &Block : F) {
      if (!Dominators.isReachableFromEntry(&Block) ||
          Block.getTerminatingMustTailCall() ||
          Block.getTerminatingDeoptimizeCall())
        continue;
      for (Instruction &I :
           make_range(Block.getFirstInsertionPt(), Block.end()))
        Places.push_back(&I);
    }
  }

  void mutate(const Function &Donor) {
    if (Places.empty())
      return;
    Builder.SetInsertPoint(Bytes.pick(Places));
    switch (Bytes.below(6)) {
    case 0:
      return keepAlive(drawValue(nullptr));
    case 1:
      return addPressure();
    case 2:
      return addCall();
    case 3:
      return replaceOperand();
    case 4:
      return reweigh();
    default:
      return splice(Donor);
    }
  }

private:
  /// One that is available at the insertion point, of type T unless it is null.
  Value *drawValue(Type *T) {
    SmallVector<Value *> Fitting;
    auto Offer = [&](Value &V) {
      Type *Own = V.getType();
      if ((T ? Own == T
             : isPlain(Own) || (isa<ScalableVectorType>(Own) &&
                                Own->getScalarSizeInBits() >= 8)) &&
          Dominators.dominates(&V, &*Builder.GetInsertPoint()))
        Fitting.push_back(&V);
    };
    for_each(F.args(), Offer);
    for_each(instructions(F), Offer);
    return Fitting.empty() ? load(T ? T : Builder.getInt32Ty())
                           : Bytes.pick(Fitting);
  }

  Value *load(Type *T) {
    return Builder.CreateLoad(T, Memory, /*isVolatile=*/true);
  }

  /// Reads V somewhere that the insertion point dominates.
  void keepAlive(Value *V) {
    Instruction *Here = &*Builder.GetInsertPoint(), *Later = Here;
    for (unsigned Tries = 4; Tries-- && Later == Here;)
      if (Instruction *Other = Bytes.pick(Places);
          Dominators.dominates(Here->getParent(), Other->getParent()) &&
          Dominators.dominates(V, Other))
        Later = Other;
    IRBuilder<>(Later).CreateStore(V, Memory, /*isVolatile=*/true);
  }

  void addPressure() {
    Type *T = drawValue(nullptr)->getType();
    for (unsigned N = Bytes.between(2, 24); N--;)
      keepAlive(load(T));
  }

  void addCall() {
    // Most of AMDGPU's calling conventions cannot call.
    if (!F.getParent()->getTargetTriple().isAMDGPU())
      Builder.CreateCall(F.getParent()->getOrInsertFunction(
          "rafuzz.callee", Builder.getVoidTy()));
  }

  void replaceOperand() {
    Instruction &I = *Builder.GetInsertPoint();
    if (!isa<BinaryOperator, CmpInst, SelectInst, CastInst>(I))
      return;
    Use &Operand = Bytes.pick(I.operands());
    if (isPlain(Operand->getType()))
      Operand.set(drawValue(Operand->getType()));
  }

  void reweigh() {
    Instruction &Branch = *Builder.GetInsertBlock()->getTerminator();
    SmallVector<uint32_t> Weights(Branch.getNumSuccessors());
    for (uint32_t &Weight : Weights)
      Weight = 1 << Bytes.below(12);
    if (Weights.size() > 1 && isa<BranchInst, SwitchInst>(Branch))
      Branch.setMetadata(
          LLVMContext::MD_prof,
          MDBuilder(F.getContext()).createBranchWeights(Weights));
  }

  void splice(const Function &Donor) {
    SmallVector<const Instruction *> Portable;
    for (const Instruction &I : instructions(Donor))
      if (isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst, CastInst,
              ShuffleVectorInst, InsertElementInst, ExtractElementInst>(I) &&
          isPlain(I.getType()) && all_of(I.operands(), [](const Use &U) {
            return isPlain(U->getType());
          }))
        Portable.push_back(&I);
    DenseMap<const Value *, Value *> Clones;
    size_t First = Bytes.below(Portable.size());
    for (const Instruction *I : ArrayRef(Portable).drop_front(First).take_front(
             Bytes.between(1, 12))) {
      Instruction *Clone = I->clone();
      Clone->dropUnknownNonDebugMetadata();
      Clone->setDebugLoc({});
      for (Use &Operand : Clone->operands())
        if (!isa<ConstantData>(Operand))
          Operand.set(Clones.contains(Operand) ? Clones[Operand]
                                               : drawValue(Operand->getType()));
      keepAlive(Clones[I] = Builder.Insert(Clone));
    }
  }

  ByteSource &Bytes;
  Function &F;
  DominatorTree Dominators;
  IRBuilder<> Builder;
  GlobalVariable *Memory;
  /// The instructions before which another can go.
  std::vector<Instruction *> Places;
};

} // namespace

void mutateIR(ByteSource &Bytes, Function &F, const Function &Donor) {
  IRMutator Mutator(Bytes, F);
  for (unsigned N = 1 << Bytes.below(5); N--;)
    Mutator.mutate(Donor);
}

} // namespace rafuzz
