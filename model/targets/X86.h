#pragma once

#include "model/TargetSpec.h"

namespace rafuzz::targets {

inline constexpr TargetSpec X86With64Bits = {
    .Name = "x86_64",
    .Triple = "x86_64-unknown-linux-gnu",
    .CPU = "x86-64-v3",
    .Classes = "gr64 gr32 gr16 gr8 gr64_norex gr32_norex gr16_norex gr8_norex "
               "gr64_abcd gr32_abcd gr16_abcd gr8_abcd_l gr64_tc gr64_ad;"
               "vr128 vr256 fr32 fr64",
    .Branch = "JCC_1 %bb.0, 4, implicit undef $eflags",
    .Jump = "JMP_1 %bb.0",
    .ForeignOpcodes = "Zr Z128 Z256 AVX512 _ND _NF _EVEX",
    .HasStatepoints = true,
    .Qemu = "qemu-x86_64",
    .QemuCPU = "max",
    .WithoutLatePasses = "-fixup-byte-word-insts=false",
};

inline constexpr TargetSpec X86With32Bits = {
    .Name = "i386",
    .Triple = "i386-unknown-linux-gnu",
    .CPU = "haswell",
    .Classes = "gr32 gr16 gr8 gr32_abcd gr16_abcd gr8_abcd_l gr32_tc gr32_ad;"
               "vr128 fr32 fr64",
    .Branch = X86With64Bits.Branch,
    .Jump = X86With64Bits.Jump,
    .ForeignOpcodes = X86With64Bits.ForeignOpcodes,
    .Qemu = "qemu-i386",
    .QemuCPU = "max",
    .WithoutLatePasses = "-fixup-byte-word-insts=false",
};

} // namespace rafuzz::targets
