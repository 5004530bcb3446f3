// All that differs between LLVM 22 and LLVM 23, for the worker. The probes
// adapt by themselves, and the driver is always built against LLVM 22.

#pragma once

#include "support/LLVM.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Config/llvm-config.h"

namespace rafuzz {

#if LLVM_VERSION_MAJOR < 23

using OperandFlags = unsigned;

inline constexpr char StopBeforeFramesFlag[] = "-stop-before=prologepilog";

inline auto registerClasses(const TargetRegisterInfo &TRI) {
  return TRI.regclasses();
}

inline ArrayRef<MCPhysReg> rawOrder(const TargetRegisterClass &Class,
                                    const MachineFunction &MF) {
  return Class.getRawAllocationOrder(MF);
}

inline void addFlagAttributes(Function &F) {
  codegen::setFunctionAttributes(codegen::getCPUStr(),
                                 codegen::getFeaturesStr(), F);
}

#else

using OperandFlags = llvm::RegState;

inline constexpr char StopBeforeFramesFlag[] = "-stop-before=prolog-epilog";

inline codegen::RegisterMTuneFlag TuneFlag;

inline auto registerClasses(const TargetRegisterInfo &TRI) {
  return make_pointer_range(TRI.regclasses());
}

inline ArrayRef<MCPhysReg> rawOrder(const TargetRegisterClass &Class,
                                    const MachineFunction &MF) {
  return MF.getSubtarget().getRegisterInfo()->getRawAllocationOrder(Class, MF);
}

inline void addFlagAttributes(Function &F) {
  codegen::setFunctionAttributes(F, codegen::getCPUStr(),
                                 codegen::getFeaturesStr(),
                                 codegen::getTuneCPUStr());
}

#endif

} // namespace rafuzz
