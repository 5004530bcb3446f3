#pragma once

#include "model/TargetSpec.h"
#include "llvm/ADT/StringExtras.h"

namespace rafuzz {

/// The llc flags that switch off the optimizations after register allocation.
inline SmallVector<StringRef, 16> withoutLatePasses(const TargetSpec &Spec) {
  SmallVector<StringRef, 16> Flags;
  SplitString(Spec.WithoutLatePasses, Flags);
  Flags.append({"-disable-copyprop", "-disable-postra-machine-licm",
                "-disable-postra-machine-sink", "-enable-shrink-wrap=false",
                "-disable-branch-fold", "-disable-tail-duplicate",
                "-disable-block-placement", "-disable-post-ra",
                "-enable-post-misched=false"});
  return Flags;
}

} // namespace rafuzz
