#pragma once

#include "model/TargetSpec.h"

namespace rafuzz::targets {

inline constexpr TargetSpec AMDGCN = {
    .Name = "amdgcn",
    .Triple = "amdgcn-amd-amdhsa",
    .CPU = "gfx900",
    .Classes = "vgpr_32 vreg_64 vreg_96 vreg_128 vreg_256 vreg_512;"
               "sgpr_32 sgpr_64 sgpr_128 sgpr_256",
    .Branch = "S_CBRANCH_SCC1 %bb.0, implicit undef $scc",
    .Jump = "S_BRANCH %bb.0",
};

} // namespace rafuzz::targets
