#pragma once

#include "model/TargetSpec.h"

namespace rafuzz::targets {

inline constexpr TargetSpec ARM = {
    .Name = "arm",
    .Triple = "armv7-unknown-linux-gnueabihf",
    .CPU = "cortex-a15",
    .Features = "+neon",
    .Classes = "gpr rgpr tgpr tcgpr gprpair;"
               "dpr spr qpr dpr_vfp2 qpr_vfp2 dpr_8 spr_8 qpr_8 dpair qqpr",
    .Branch = "Bcc %bb.0, 0, undef $cpsr",
    .Jump = "B %bb.0",
};

} // namespace rafuzz::targets
