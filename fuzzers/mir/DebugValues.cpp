#include "fuzzers/mir/DebugValues.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/Module.h"

namespace rafuzz {

void addDebugValues(ByteSource &Bytes, MachineFunction &MF) {
  Function &F = MF.getFunction();
  F.getParent()->addModuleFlag(Module::Warning, "Debug Info Version",
                               DEBUG_METADATA_VERSION);
  DIBuilder Builder(*F.getParent());
  DIFile *File = Builder.createFile("input.c", "/");
  Builder.createCompileUnit(dwarf::DW_LANG_C, File, "rafuzz",
                            /*isOptimized=*/true, "", 0);
  DISubprogram *Scope = Builder.createFunction(
      File, F.getName(), "", File, 1,
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({})), 1,
      DINode::FlagZero, DISubprogram::SPFlagDefinition);
  F.setSubprogram(Scope);
  DIType *Type = Builder.createBasicType("long", 64, dwarf::DW_ATE_signed);
  SmallVector<DILocalVariable *> Variables;
  for (StringRef Name : {"a", "b", "c", "d"})
    Variables.push_back(Builder.createAutoVariable(Scope, Name, File, 1, Type,
                                                   /*AlwaysPreserve=*/true));
  DILabel *Label = Builder.createLabel(Scope, "l", File, 1, 0, false,
                                       std::nullopt, /*AlwaysPreserve=*/true);
  DIExpression *Plain = Builder.createExpression();
  DIExpression *Sum = Builder.createExpression(
      {dwarf::DW_OP_LLVM_arg, 0, dwarf::DW_OP_LLVM_arg, 1, dwarf::DW_OP_plus,
       dwarf::DW_OP_stack_value});
  Builder.finalize();
  DebugLoc Line = DILocation::get(F.getContext(), 1, 1, Scope);

  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  unsigned Rate = Bytes.between(10, 70);
  SmallVector<MachineOperand> Recent;
  auto DrawOperand = [&] { return Bytes.pick(ArrayRef(Recent).take_back(8)); };
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : make_range(MBB.begin(), MBB.getFirstTerminator())) {
      MI.setDebugLoc(Line);
      while (!Recent.empty() && Bytes.percent(Rate)) {
        if (Bytes.oneIn(16)) {
          BuildMI(MBB, MI, Line, TII.get(TargetOpcode::DBG_LABEL))
              .addMetadata(Label);
          continue;
        }
        bool IsList = Bytes.oneIn(4);
        SmallVector<MachineOperand, 2> Operands = {DrawOperand()};
        if (IsList)
          Operands.push_back(DrawOperand());
        BuildMI(MBB, MI, Line,
                TII.get(IsList ? TargetOpcode::DBG_VALUE_LIST
                               : TargetOpcode::DBG_VALUE),
                /*IsIndirect=*/false, Operands, Bytes.pick(Variables),
                IsList ? Sum : Plain);
      }
      for (const MachineOperand &MO : MI.operands()) {
        if (!MO.isReg() || !MO.getReg().isVirtual())
          continue;
        Recent.push_back(
            MachineOperand::CreateReg(MO.getReg(), /*isDef=*/false));
        Recent.back().setSubReg(MO.getSubReg());
      }
    }
  }
}

} // namespace rafuzz
