#include "fuzzers/mir/RegisterFile.h"
#include "support/LLVMVersions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/RegisterClassInfo.h"

namespace rafuzz {

static const TargetRegisterClass *findClass(const TargetRegisterInfo &TRI,
                                            StringRef Name) {
  for (const TargetRegisterClass *RC : registerClasses(TRI))
    if (Name.equals_insensitive(TRI.getRegClassName(RC)))
      return RC;
  reportFatalInternalError("the target has no register class " + Name);
}

static void relate(ClassInfo &Class, const RegisterFile::Bank &Bank,
                   const TargetRegisterInfo &TRI) {
  for (const ClassInfo &Other : Bank)
    if (TRI.getCommonSubClass(Class.RC, Other.RC) &&
        TRI.getSpillSize(*Class.RC) == TRI.getSpillSize(*Other.RC))
      Class.Relatives.push_back(&Other);

  for (unsigned SubReg : seq(1U, TRI.getNumSubRegIndices())) {
    if (TRI.getSubClassWithSubReg(Class.RC, SubReg) != Class.RC)
      continue;
    const ClassInfo *Best = nullptr;
    for (const ClassInfo &Other : Bank)
      if (TRI.getMatchingSuperRegClass(Class.RC, Other.RC, SubReg) ==
              Class.RC &&
          (!Best || Other.RC->getNumRegs() < Best->RC->getNumRegs()))
        Best = &Other;
    if (Best)
      Class.Parts.push_back({SubReg, TRI.getSubRegIndexLaneMask(SubReg), Best});
  }
}

RegisterFile::RegisterFile(const TargetSpec &Spec, const MachineFunction &MF)
    : Branch(Spec.Branch, MF), Jump(Spec.Jump, MF), Spec(Spec) {
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  RegisterClassInfo Orders;
  Orders.runOnMachineFunction(MF);
  for (StringRef List : split(Spec.Classes, ';')) {
    Bank &Classes = Banks.emplace_back();
    SmallVector<StringRef> Names;
    SplitString(List, Names);
    for (StringRef Name : Names) {
      const TargetRegisterClass *RC = findClass(TRI, Name);
      ArrayRef<MCPhysReg> Order = Orders.getOrder(RC);
      Classes.push_back({RC, Order.vec(),
                         TRI.getRegisterCosts(MF)[Order.back()] &&
                             Orders.getLastCostChange(RC) > Order.size()});
    }
    for (ClassInfo &Class : Classes)
      relate(Class, Classes, TRI);
  }
}

const RegisterFile &RegisterFile::get(const TargetSpec &Spec,
                                      const MachineFunction &MF,
                                      unsigned Stress) {
  static DenseMap<std::pair<const TargetSubtargetInfo *, unsigned>,
                  RegisterFile *>
      Files;
  RegisterFile *&File = Files[{&MF.getSubtarget(), Stress}];
  if (!File)
    File = new RegisterFile(Spec, MF);
  return *File;
}

} // namespace rafuzz
