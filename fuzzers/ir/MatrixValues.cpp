#include "fuzzers/ir/MatrixValues.h"
#include "llvm/IR/IntrinsicsPowerPC.h"

namespace rafuzz {

static unsigned numParts(const Type *T) {
  return T->getPrimitiveSizeInBits() / 128;
}
static bool isPair(const Type *T) { return numParts(T) == 2; }

Type *MatrixWriter::drawType() {
  return FixedVectorType::get(Builder.getInt1Ty(), Bytes.pick({512U, 256U}));
}

Value *MatrixWriter::assemble(ArrayRef<Value *> Parts) {
  return Builder.CreateIntrinsic(Parts.size() == 2
                                     ? Intrinsic::ppc_vsx_assemble_pair
                                     : Intrinsic::ppc_mma_assemble_acc,
                                 Parts);
}

SmallVector<Value *, 4> MatrixWriter::disassemble(Value *V) {
  Value *All = Builder.CreateIntrinsic(isPair(V->getType())
                                           ? Intrinsic::ppc_vsx_disassemble_pair
                                           : Intrinsic::ppc_mma_disassemble_acc,
                                       {V});
  SmallVector<Value *, 4> Parts;
  for (unsigned I : seq(numParts(V->getType())))
    Parts.push_back(Builder.CreateExtractValue(All, I));
  return Parts;
}

Value *MatrixWriter::zero(Type *T) {
  Value *Part = Constant::getNullValue(partType());
  return isPair(T) ? assemble({Part, Part})
                   : Builder.CreateIntrinsic(Intrinsic::ppc_mma_xxsetaccz, {});
}

Value *MatrixWriter::spread(Value *Part, Type *T) {
  SmallVector<Value *, 4> Parts = {Part};
  while (Parts.size() != numParts(T))
    Parts.push_back(
        Builder.CreateAdd(Parts.back(), ConstantInt::get(partType(), 7)));
  return assemble(Parts);
}

Value *MatrixWriter::fold(Value *V) {
  SmallVector<Value *, 4> Parts = disassemble(V);
  Value *Sum = Parts.front();
  for (Value *Part : drop_begin(Parts)) {
    Value *Difference = Builder.CreateSub(Sum, Part);
    Sum = Builder.CreateXor(Difference, Builder.CreateAdd(Part, Part));
  }
  return Sum;
}

// No operand of these instructions can be commuted, so even their NaNs are the
// same under every allocation.
Value *MatrixWriter::combine(Value *A, Value *B) {
  SmallVector<Value *, 4> Other = disassemble(B);
  Value *X = Bytes.pick(Other), *Y = Bytes.pick(Other);
  if (isPair(A->getType()) || Bytes.oneIn(4)) {
    SmallVector<Value *, 4> Parts = disassemble(A);
    Value *&Changed = Bytes.pick(Parts);
    Changed = Builder.CreateSub(Changed, X);
    if (Bytes.oneIn(2))
      std::swap(Changed, Parts.front());
    return assemble(Parts);
  }
  if (Bytes.oneIn(4))
    return Builder.CreateIntrinsic(Intrinsic::ppc_mma_xvf64gerpp,
                                   {A, assemble({X, Y}), Bytes.pick(Other)});
  return Builder.CreateIntrinsic(Bytes.pick({Intrinsic::ppc_mma_xvi16ger2pp,
                                             Intrinsic::ppc_mma_xvi8ger4pp}),
                                 {A, X, Y});
}

} // namespace rafuzz
