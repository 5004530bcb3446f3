#pragma once

#include "fuzzers/ByteSource.h"
#include "llvm/IR/IRBuilder.h"

namespace rafuzz {

/// Writes expressions on PowerPC's MMA accumulators and vector pairs, which
/// only intrinsics can reach. Their parts are of partType().
class MatrixWriter {
public:
  MatrixWriter(ByteSource &Bytes, IRBuilder<> &Builder)
      : Bytes(Bytes), Builder(Builder) {}

  static bool isMatrix(const Type *T) {
    return T->isVectorTy() && T->isIntOrIntVectorTy(1);
  }
  Type *drawType();
  Type *partType() { return FixedVectorType::get(Builder.getInt8Ty(), 16); }

  Value *zero(Type *T);
  /// A value whose parts all differ, and depend on Part.
  Value *spread(Value *Part, Type *T);
  /// A part that depends on all of V.
  Value *fold(Value *V);
  Value *combine(Value *A, Value *B);

private:
  Value *assemble(ArrayRef<Value *> Parts);
  SmallVector<Value *, 4> disassemble(Value *V);

  ByteSource &Bytes;
  IRBuilder<> &Builder;
};

} // namespace rafuzz
