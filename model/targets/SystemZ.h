#pragma once

#include "model/TargetSpec.h"

namespace rafuzz::targets {

inline constexpr TargetSpec SystemZ = {
    .Name = "systemz",
    .Triple = "s390x-unknown-linux-gnu",
    .CPU = "z14",
    .Classes = "gr64bit gr32bit grh32bit addr64bit addr32bit gr128bit "
               "addr128bit;"
               "fp64bit fp32bit vr64bit vr128bit vf128bit",
    .Branch = "BRC 14, 8, %bb.0, implicit undef $cc",
    .Jump = "J %bb.0",
    .OptionalSubRegLiveness = true,
};

} // namespace rafuzz::targets
