#include "fuzzers/ir/Values.h"

namespace rafuzz {

Type *ValueWriter::drawType() {
  auto Ordinary = [&] {
    return Builder.getIntNTy(Bytes.pick({64U, 32U, 16U, 8U}));
  };
  auto Floating = [&] {
    return Bytes.oneIn(2) ? Builder.getFloatTy() : Builder.getDoubleTy();
  };
  switch (Bytes.below(8)) {
  case 4:
    return Builder.getIntNTy(Bytes.oneIn(3) ? 128 : Bytes.between(1, 127));
  case 5:
    return Floating();
  case 6:
  case 7: {
    Type *Element = Bytes.oneIn(3) ? Floating() : Ordinary();
    unsigned Width = 128;
    while (Width < VectorBits && Bytes.oneIn(VectorBits > 256 ? 2 : 4))
      Width *= 2;
    // Without an instruction, each lane of an operation is code of its own.
    if (Width > 32 * Element->getScalarSizeInBits())
      Element = Builder.getInt32Ty();
    return FixedVectorType::get(Element,
                                Width / Element->getScalarSizeInBits());
  }
  default:
    return Ordinary();
  }
}

Value *ValueWriter::drawConstant(Type *T) {
  if (MatrixWriter::isMatrix(T))
    return Matrices.zero(T);
  int64_t Value = Bytes.oneIn(3) ? Bytes.bits(8) : int64_t(Bytes.below(9)) - 1;
  if (T->isFPOrFPVectorTy())
    return ConstantFP::get(T, int16_t(Value) / 4.0);
  return ConstantInt::get(
      T, APInt(64, Value).sextOrTrunc(T->getScalarSizeInBits()));
}

Value *ValueWriter::compare(Value *A, Value *B) {
  if (A->getType()->isFPOrFPVectorTy())
    return Builder.CreateFCmpOLT(A, B);
  return Builder.CreateICmp(Bytes.pick({CmpInst::ICMP_ULT, CmpInst::ICMP_SGT}),
                            A, B);
}

Value *ValueWriter::combineIntegers(Value *A, Value *B) {
  Type *T = A->getType();
  unsigned Width = T->getScalarSizeInBits();
  switch (Bytes.below(10)) {
  case 7: {
    Value *Amount =
        Builder.CreateAnd(B, ConstantInt::get(T, bit_floor(Width) - 1));
    auto Opcode =
        Bytes.pick({Instruction::Shl, Instruction::LShr, Instruction::AShr});
    return Builder.CreateXor(Builder.CreateBinOp(Opcode, A, Amount), B);
  }
  case 8:
    // Wider division needs a library that the runner does not have.
    if (T->isIntegerTy() && Width <= 64)
      return Builder.CreateBinOp(
          Bytes.pick({Instruction::UDiv, Instruction::URem}), A,
          Builder.CreateOr(B, ConstantInt::get(T, 1)));
    [[fallthrough]];
  case 9:
    return Builder.CreateBinOp(Bytes.pick({Instruction::And, Instruction::Or}),
                               A, B);
  default:
    return Builder.CreateBinOp(Bytes.pick({Instruction::Add, Instruction::Sub,
                                           Instruction::Xor, Instruction::Mul}),
                               A, B);
  }
}

Value *ValueWriter::combineFloats(Value *A, Value *B) {
  return Builder.CreateBinOp(Bytes.pick({Instruction::FAdd, Instruction::FSub,
                                         Instruction::FMul, Instruction::FDiv}),
                             A, B);
}

Value *ValueWriter::combine(Value *A, Value *B) {
  if (MatrixWriter::isMatrix(A->getType()))
    return Matrices.combine(A, B);
  if (Bytes.oneIn(10))
    return Builder.CreateSelect(compare(A, B), A, B);
  if (auto *Vector = dyn_cast<FixedVectorType>(A->getType());
      Vector && Bytes.oneIn(5)) {
    SmallVector<int> Lanes(Vector->getNumElements());
    for (int &Lane : Lanes)
      Lane = Bytes.below(2 * Lanes.size());
    return Builder.CreateShuffleVector(A, B, Lanes);
  }
  return A->getType()->isFPOrFPVectorTy() ? combineFloats(A, B)
                                          : combineIntegers(A, B);
}

Value *ValueWriter::digest(Value *V) {
  if (MatrixWriter::isMatrix(V->getType()))
    V = Matrices.fold(V);
  Type *T = V->getType(), *Word = Builder.getInt64Ty();
  unsigned Width = T->getPrimitiveSizeInBits();
  if (T->isFPOrFPVectorTy())
    V = Builder.CreateBitCast(
        Builder.CreateSelect(Builder.CreateFCmpUNO(V, V),
                             ConstantFP::get(T, 1.5), V),
        T->getWithNewType(Builder.getIntNTy(T->getScalarSizeInBits())));
  if (T->isVectorTy())
    return Builder.CreateAddReduce(
        Builder.CreateBitCast(V, FixedVectorType::get(Word, Width / 64)));
  if (Width > 64)
    V = Builder.CreateAdd(V, Builder.CreateLShr(V, 64));
  return Builder.CreateZExtOrTrunc(V, Word);
}

Value *ValueWriter::convert(Value *V, Type *T) {
  if (V->getType() == T)
    return V;
  if (MatrixWriter::isMatrix(T))
    return Matrices.spread(convert(V, Matrices.partType()), T);
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return Builder.CreateVectorSplat(Vector->getNumElements(),
                                     convert(V, Vector->getElementType()));
  if (!V->getType()->isIntegerTy())
    V = digest(V);
  if (T->isFloatingPointTy())
    return Builder.CreateSIToFP(
        Builder.CreateSExtOrTrunc(V, Builder.getInt32Ty()), T);
  return Builder.CreateIntCast(V, T, /*isSigned=*/Bytes.oneIn(2));
}

} // namespace rafuzz
