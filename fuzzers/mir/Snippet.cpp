#include "fuzzers/mir/Snippet.h"
#include "llvm/AsmParser/SlotMapping.h"
#include "llvm/CodeGen/MIRParser/MIParser.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

namespace rafuzz {

static Function &declareLike(const MachineFunction &Like, Module &M) {
  M.setDataLayout(Like.getDataLayout());
  return *Function::Create(Like.getFunction().getFunctionType(),
                           GlobalValue::ExternalLinkage, "snippets", M);
}

namespace {
/// Where one subtarget's snippets are parsed. It is never freed, because their
/// operands point to its symbol names.
struct Workshop {
  explicit Workshop(const MachineFunction &Like)
      : M("snippets", Like.getFunction().getContext()),
        MF(declareLike(Like, M), Like.getTarget(), Like.getSubtarget(),
           Like.getContext(), 0),
        Names(Like.getSubtarget()) {}

  Module M;
  MachineFunction MF;
  PerTargetMIParsingState Names;
};
} // namespace

Snippet::Snippet(StringRef Text, const MachineFunction &Like) {
  static DenseMap<const TargetSubtargetInfo *, Workshop *> Workshops;
  Workshop *&Shop = Workshops[&Like.getSubtarget()];
  if (!Shop) {
    Shop = new Workshop(Like);
    Shop->MF.getFrameInfo().CreateStackObject(1, Align(),
                                              /*isSpillSlot=*/false);
  }

  std::string Body = ("bb.0:\n" + Text).str();
  replace(Body, ';', '\n');
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Body), SMLoc());
  SlotMapping NoIR;
  PerFunctionMIParsingState State(Shop->MF, Sources, NoIR, Shop->Names);
  State.StackObjectSlots[0] = 0;
  SMDiagnostic Problem;
  if (parseMachineBasicBlockDefinitions(State, Body, Problem) ||
      parseMachineInstructions(State, Body, Problem))
    reportFatalInternalError("bad snippet '" + Text +
                             "': " + Problem.getMessage());

  DenseMap<Register, unsigned> Numbers;
  for (auto [Number, Info] : State.VRegInfos) {
    Classes.resize(std::max<size_t>(Classes.size(), Number.id() + 1));
    Classes[Number.id()] = Info->D.RC;
    Numbers[Info->VReg] = Number.id();
  }
  for (const MachineInstr &MI : Shop->MF.back()) {
    Draft::Instruction &I =
        Code.emplace_back(Draft::Instruction{MI.getOpcode()});
    for (MachineOperand MO : MI.operands()) {
      MO.clearParent();
      if (MO.isReg() && MO.getReg().isVirtual())
        MO.setReg(Register::index2VirtReg(Numbers[MO.getReg()]));
      I.Operands.push_back({MO});
    }
  }
}

void Snippet::stamp(Draft &Into, unsigned Block, const Binding &With) const {
  const TargetRegisterInfo &TRI =
      *Into.function().getSubtarget().getRegisterInfo();
  SmallVector<Register> Variables(With.Variables);
  Variables.resize(Classes.size());
  for (auto [Variable, Class] : zip_equal(Variables, Classes)) {
    if (Class && !Variable)
      Variable = Into.createVariable(Class);
    else if (Class)
      Into.classOf(Variable) =
          TRI.getCommonSubClass(Into.classOf(Variable), Class);
  }

  for (Draft::Instruction I : Code) {
    for (Draft::Operand &O : I.Operands) {
      if (O.MO.isReg() && O.MO.getReg().isVirtual())
        O.MO.setReg(Variables[O.MO.getReg().virtRegIndex()]);
      else if (O.MO.isImm() && O.MO.getImm() == Placeholder)
        O.MO.setImm(With.Immediate);
      else if (O.MO.isMBB())
        O.MO.setMBB(Into.block(With.Target));
    }
    if (I.Opcode != TargetOpcode::COPY ||
        I.Operands[0].MO.getReg() != I.Operands[1].MO.getReg() ||
        I.Operands[0].MO.getSubReg() != I.Operands[1].MO.getSubReg())
      Into.append(Block, std::move(I));
  }
}

} // namespace rafuzz
