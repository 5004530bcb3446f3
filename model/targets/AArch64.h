#pragma once

#include "model/TargetSpec.h"

namespace rafuzz::targets {

inline constexpr TargetSpec AArch64 = {
    .Name = "aarch64",
    .Triple = "aarch64-unknown-linux-gnu",
    .CPU = "generic",
    .Features = "+sve,+lse",
    .Classes = "gpr64 gpr32 gpr64common gpr32common tcgpr64 gpr64arg "
               "xseqpairsclass wseqpairsclass;"
               "fpr128 fpr64 fpr32 fpr128_lo dd ddd qq qqq qqqq;"
               "zpr zpr_3b zpr_4b zpr2 zpr3 zpr4;"
               "ppr ppr_3b",
    .Branch = "Bcc 0, %bb.0, implicit undef $nzcv",
    .Jump = "B %bb.0",
    .OptionalSubRegLiveness = true,
    .HasStatepoints = true,
    .Qemu = "qemu-aarch64",
    .QemuCPU = "max",
    .WithoutLatePasses =
        "-aarch64-enable-ldst-opt=false -aarch64-enable-copyelim=false",
    .HasTuples = true,
};

} // namespace rafuzz::targets
