#pragma once

#include "model/LatePasses.h"
#include "llvm/ADT/StringSwitch.h"

namespace rafuzz {

/// Each disables one optional pass between instruction selection and greedy.
inline constexpr StringRef EarlyPassSwitches[] = {"-join-liveintervals=false",
                                                  "-enable-misched=false"};

/// The llc name of the pass that one of those or of withoutLatePasses disables.
inline StringRef getDisabledPass(StringRef Flag) {
  return StringSwitch<StringRef>(Flag.split('=').first)
      .Case("-join-liveintervals", "register-coalescer")
      .Case("-enable-misched", "machine-scheduler")
      .Cases({"-disable-copyprop", "-riscv-enable-copy-propagation"},
             "machine-cp")
      .Case("-disable-postra-machine-licm", "machinelicm")
      .Case("-disable-postra-machine-sink", "postra-machine-sink")
      .Case("-enable-shrink-wrap", "shrink-wrap")
      .Case("-disable-branch-fold", "branch-folder")
      .Case("-disable-tail-duplicate", "tailduplication")
      .Case("-disable-block-placement", "block-placement")
      .Case("-disable-post-ra", "post-RA-sched")
      .Case("-enable-post-misched", "postmisched")
      .Case("-aarch64-enable-ldst-opt", "aarch64-ldst-opt")
      .Case("-aarch64-enable-copyelim", "aarch64-copyelim")
      .Case("-ppc-late-peephole", "ppc-pre-emit-peephole")
      .Case("-ppc-eliminate-signext", "ppc-mi-peepholes")
      .Case("-riscv-enable-copyelim", "riscv-copyelim")
      .Case("-fixup-byte-word-insts", "x86-fixup-bw-insts")
      .Default("");
}

} // namespace rafuzz
