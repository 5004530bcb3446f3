#include "fuzzers/mir/Draft.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/IRBuilder.h"

namespace rafuzz {

MachineFunction &createMachineFunction(const Workbench &Bench,
                                       bool HasInlineAsm) {
  LLVMContext &Context = Bench.M.getContext();
  Function *F = Function::Create(
      FunctionType::get(Type::getInt64Ty(Context), /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, "main", Bench.M);
  F->setDoesNotThrow();
  new UnreachableInst(Context, BasicBlock::Create(Context, "", F));

  MachineFunction &MF = Bench.MachineModule.getOrCreateMachineFunction(*F);
  MF.getProperties().resetIsSSA().setNoPHIs().setTiedOpsRewritten();
  MF.setHasInlineAsm(HasInlineAsm);
  MF.getSubtarget().getTargetLowering()->finalizeLowering(MF);
  return MF;
}

Draft::Draft(MachineFunction &MF, const ControlFlow &Flow)
    : MF(MF), Flow(Flow), Code(Flow.size()) {
  while (MF.size() != Flow.size())
    MF.push_back(MF.CreateMachineBasicBlock());
  for (unsigned I = 0; !Flow.isExit(I); ++I) {
    BranchProbability Taken(Flow[I].Branch ? Flow[I].Odds : 0, 64);
    if (Flow[I].Branch)
      block(I)->addSuccessor(block(*Flow[I].Branch), Taken);
    block(I)->addSuccessor(block(Flow[I].Next), Taken.getCompl());
  }
}

Register Draft::createVariable(const TargetRegisterClass *Class) {
  Classes.push_back(Class);
  return Register::index2VirtReg(Classes.size() - 1);
}

static auto variablesOf(Draft::Instruction &I) {
  return make_filter_range(
      map_range(I.Operands,
                [](Draft::Operand &O) -> MachineOperand & { return O.MO; }),
      [](const MachineOperand &MO) {
        return MO.isReg() && MO.getReg().isVirtual();
      });
}

/// Visits the operands that read a variable, and then those that begin a value
/// without reading the old one.
template <typename OnRead, typename OnWrite>
static void scan(Draft::Instruction &I, OnRead Read, OnWrite Write) {
  SmallVector<MachineOperand *, 8> Defs, Ignoring;
  SmallVector<Register, 16> Reads;
  for (MachineOperand &MO : variablesOf(I)) {
    if (MO.isDef() && !MO.readsReg()) {
      Defs.push_back(&MO);
    } else if (MO.isUndef()) {
      Ignoring.push_back(&MO);
    } else {
      Reads.push_back(MO.getReg());
      Read(MO);
    }
  }
  for (MachineOperand *MO : Defs) {
    if (is_contained(Reads, MO->getReg())) {
      Read(*MO);
      continue;
    }
    // A second def in one instruction belongs to the same value.
    Reads.push_back(MO->getReg());
    Write(*MO);
  }
  // These come last, so that one that is tied gets the name of its def.
  for (MachineOperand *MO : Ignoring)
    Read(*MO);
}

void Draft::separateWebs() {
  auto Index = [](const MachineOperand &MO) {
    return MO.getReg().virtRegIndex();
  };
  std::vector LiveIn(Code.size(), BitVector(Classes.size()));
  std::vector Written = LiveIn;
  for (unsigned B : seq(Flow.size()))
    for (Instruction &I : Code[B])
      scan(
          I,
          [&](MachineOperand &MO) {
            if (!Written[B][Index(MO)] && !(MO.isUse() && MO.isUndef()))
              LiveIn[B].set(Index(MO));
          },
          [&](MachineOperand &MO) { Written[B].set(Index(MO)); });
  for (bool Changed = true; std::exchange(Changed, false);)
    for (unsigned B : reverse(seq(Flow.size())))
      for (unsigned Successor : Flow.successors(B))
        for (unsigned V : LiveIn[Successor].set_bits())
          if (!Written[B][V] && !LiveIn[B][V]) {
            LiveIn[B].set(V);
            Changed = true;
          }

  // A node is a def, or a variable's entry into a block. Operands are renamed
  // to nodes first, and to webs once all the joins are known.
  std::vector<unsigned> VariableOf, FirstEntry;
  for (const BitVector &Live : LiveIn) {
    FirstEntry.push_back(VariableOf.size());
    append_range(VariableOf, Live.set_bits());
  }
  IntEqClasses Webs(VariableOf.size());
  std::vector<unsigned> Current(Classes.size());
  for (unsigned B : seq(Flow.size())) {
    unsigned Node = FirstEntry[B];
    for (unsigned V : LiveIn[B].set_bits())
      Current[V] = Node++;
    auto Rename = [&](MachineOperand &MO) {
      MO.setReg(Register::index2VirtReg(Current[Index(MO)]));
    };
    for (Instruction &I : Code[B])
      scan(I, Rename, [&](MachineOperand &MO) {
        Current[Index(MO)] = VariableOf.size();
        VariableOf.push_back(Index(MO));
        Rename(MO);
      });
    Webs.grow(VariableOf.size());
    for (unsigned Successor : Flow.successors(B)) {
      Node = FirstEntry[Successor];
      for (unsigned V : LiveIn[Successor].set_bits())
        Webs.join(Current[V], Node++);
    }
  }

  Webs.compress();
  std::vector<Register> Names(Webs.getNumClasses());
  for (std::vector<Instruction> &Block : Code)
    for (Instruction &I : Block)
      for (MachineOperand &MO : variablesOf(I)) {
        Register &Name = Names[Webs[Index(MO)]];
        if (!Name)
          Name = MF.getRegInfo().createVirtualRegister(
              Classes[VariableOf[Index(MO)]]);
        MO.setReg(Name);
      }
}

std::vector<std::string> Draft::finish() {
  separateWebs();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  std::vector<std::string> Witness;
  for (auto [MBB, Block] : zip_equal(MF, Code)) {
    for (const Instruction &I : Block) {
      MachineInstr *MI = MF.CreateMachineInstr(TII.get(I.Opcode), DebugLoc(),
                                               /*NoImplicit=*/true);
      MBB.push_back(MI);
      for (const Operand &O : I.Operands) {
        MI->addOperand(MF, O.MO);
        if (O.TiedTo)
          MI->tieOperands(*O.TiedTo, MI->getNumOperands() - 1);
        if (O.Home)
          Witness.emplace_back(TII.getRegisterInfo().getName(O.Home));
        if (O.MO.isRegMask())
          MF.getRegInfo().addPhysRegsUsedFromRegMask(O.MO.getRegMask());
      }
    }
  }
  return Witness;
}

} // namespace rafuzz
