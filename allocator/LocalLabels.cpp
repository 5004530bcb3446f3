// A pipeline resets its MCContext between modules. That frees the labels such
// as "1:" of inline assembly, but leaves them in their table for the next
// module. This file is compiled with -fno-access-control.

#include "allocator/Wrap.h"
#include "llvm/MC/MCContext.h"

namespace rafuzz {

WRAP(void, ResetContext, "_ZN4llvm9MCContext5resetEv",
     llvm::MCContext *Context) {
  Context->LocalSymbols.clear();
  realResetContext(Context);
}

} // namespace rafuzz
