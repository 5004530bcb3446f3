#pragma once

#include "model/TargetSpec.h"

namespace rafuzz::targets {

inline constexpr TargetSpec RISCV64 = {
    .Name = "riscv64",
    .Triple = "riscv64-unknown-linux-gnu",
    .CPU = "generic-rv64",
    .Features = "+m,+d,+c,+v",
    .Classes = "gpr gprc gprtc gprnox0 gprjalr;"
               "vr vrm2 vrm4 vrm8 vrnov0 vrm2nov0 vrm4nov0 vrm8nov0 vrn2m1 "
               "vrn3m1 vrn4m1 vrn2m2 vrn2m4;"
               "fpr64 fpr32 fpr64c",
    .Branch = "BEQ $x0, $x0, %bb.0",
    .Jump = "PseudoBR %bb.0",
    .ForeignOpcodes = "PLI_ PLUI_ QC_ CV_ NDS_ TH_ MIPS_ SF_",
    .OptionalSubRegLiveness = true,
    .HasStatepoints = true,
    .Qemu = "qemu-riscv64",
    .QemuCPU = "rv64,v=true,vext_spec=v1.0",
    .WithoutLatePasses =
        "-riscv-enable-copy-propagation=false -riscv-enable-copyelim=false",
    .VectorBits = 1024,
    .HasTuples = true,
};

} // namespace rafuzz::targets
