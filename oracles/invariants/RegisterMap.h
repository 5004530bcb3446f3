#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/IndexedMap.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

namespace rafuzz {

/// A value for each virtual register, including those made along the way.
template <typename T> class RegisterMap {
public:
  T &operator[](Register Reg) {
    Values.grow(Reg);
    return Values[Reg];
  }
  void clear() { Values.clear(); }

private:
  IndexedMap<T, VirtReg2IndexFunctor> Values;
};

} // namespace rafuzz
