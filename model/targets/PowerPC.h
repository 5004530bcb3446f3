#pragma once

#include "model/TargetSpec.h"

namespace rafuzz::targets {

inline constexpr TargetSpec PPC64LE = {
    .Name = "ppc64le",
    .Triple = "powerpc64le-unknown-linux-gnu",
    .CPU = "pwr10",

    .Classes = "g8rc g8rc_and_g8rc_nox0 gprc gprc_and_gprc_nor0 g8prc;"
               "vsrc vrrc vslrc vsfrc f8rc vsrprc uaccrc;"
               "crrc crbitrc",
    .Branch = "BCC 76, undef $cr7, %bb.0",
    .Jump = "B %bb.0",
    .OptionalSubRegLiveness = true,
    .Qemu = "qemu-ppc64le",
    .QemuCPU = "power10",
    // The second pass runs early, but its fault shows only in a spill.
    .WithoutLatePasses =
        "-ppc-late-peephole=false -ppc-eliminate-signext=false",
    .HasMMA = true,
};

inline constexpr TargetSpec PPC64 = {
    .Name = "ppc64",
    .Triple = "powerpc64-unknown-linux-gnu",
    .CPU = "pwr8",
    .Classes = "g8rc g8rc_and_g8rc_nox0 gprc gprc_and_gprc_nor0 g8prc;"
               "vsrc vrrc vslrc vsfrc f8rc;"
               "crrc crbitrc",
    .Branch = PPC64LE.Branch,
    .Jump = PPC64LE.Jump,
    .OptionalSubRegLiveness = true,
    .Qemu = "qemu-ppc64",
    .QemuCPU = "power10",
    .WithoutLatePasses = PPC64LE.WithoutLatePasses,
};

inline constexpr TargetSpec PPC32 = {
    .Name = "ppc",
    .Triple = "powerpc-unknown-linux-gnu",
    .CPU = "7450",
    .Classes = "gprc gprc_and_gprc_nor0; f8rc f4rc; vrrc; crrc crbitrc",
    .Branch = PPC64LE.Branch,
    .Jump = PPC64LE.Jump,
    .OptionalSubRegLiveness = true,
    .Qemu = "qemu-ppc",
    .QemuCPU = "7450",
    .WithoutLatePasses = PPC64LE.WithoutLatePasses,
};

} // namespace rafuzz::targets
