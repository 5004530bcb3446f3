#pragma once

#include "fuzzers/ir/MatrixValues.h"

namespace rafuzz {

/// Writes IR expressions that are defined for all operands. No bit of a NaN
/// reaches an integer, since operand order may change those.
class ValueWriter {
public:
  ValueWriter(ByteSource &Bytes, IRBuilder<> &Builder,
              unsigned VectorBits = 256)
      : Bytes(Bytes), Builder(Builder), VectorBits(VectorBits),
        Matrices(Bytes, Builder) {}

  /// An integer of any width up to 128, a float, a double or a vector.
  Type *drawType();
  /// An MMA accumulator or a vector pair. These cannot be passed or compared.
  Type *drawMatrixType() { return Matrices.drawType(); }
  Value *drawConstant(Type *T);

  /// A random operation on two values of one type.
  Value *combine(Value *A, Value *B);
  Value *compare(Value *A, Value *B);

  /// An i64 that depends on all of V.
  Value *digest(Value *V);
  /// A value of type T that depends on V.
  Value *convert(Value *V, Type *T);

private:
  Value *combineIntegers(Value *A, Value *B);
  Value *combineFloats(Value *A, Value *B);

  ByteSource &Bytes;
  IRBuilder<> &Builder;
  unsigned VectorBits;
  MatrixWriter Matrices;
};

} // namespace rafuzz
