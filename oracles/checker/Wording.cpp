#include "oracles/checker/Wording.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/ScopedPrinter.h"

namespace rafuzz::checker {

static std::string partOf(StringRef Name, Span Bits) {
  return formatv("bits {0}-{1} of {2}", Bits.Begin, Bits.End - 1, Name);
}

static std::string registerName(Register Reg, unsigned SubReg,
                                const TargetRegisterInfo &TRI) {
  std::string Name = to_string(printReg(Reg, &TRI));
  return SubReg ? Name + '.' + TRI.getSubRegIndexName(SubReg) : Name;
}

std::string Wording::virtualName(Register Reg, Span Bits) const {
  std::string Name = to_string(printReg(Reg));
  const TargetRegisterClass *Class =
      Reg.virtRegIndex() < L.Before.Classes.size()
          ? &L.Where.originalClass(Reg)
          : L.Where.MRI.getRegClass(Reg);
  Bits.In = 0;
  for (unsigned SubReg : seq(TRI.getNumSubRegIndices()))
    if (TRI.getSubClassWithSubReg(Class, SubReg) == Class &&
        L.Where.G.shape(*Class, SubReg).Bits == Spans{Bits})
      return registerName(Reg, SubReg, TRI);
  return partOf(Name, Bits);
}

/// The smallest register that has the bits.
std::string Wording::physicalName(Span Bits) const {
  MCRegister Best = *MCRegUnitRootIterator(MCRegUnit(Bits.In), &TRI);
  // Of two that are alike, the one in more tuples is the one in use.
  std::pair<unsigned, ptrdiff_t> BestRank = {UINT_MAX, 0};
  for (MCRegister Reg : TRI.superregs_inclusive(Best)) {
    const Spans &All = L.Where.G.shape(Reg).Bits;
    decltype(BestRank) Rank = {bitsOf(All), -range_size(TRI.superregs(Reg))};
    if (Rank < BestRank && overlap(All, Bits.slice(Bits.size() - 1, 1)))
      Best = Reg, BestRank = Rank;
  }
  return to_string(printReg(Best, &TRI));
}

std::string Wording::nameOf(Span Bits) const {
  if (Bits.In >= L.Where.FirstSlot)
    return partOf(formatv("%stack.{0}", Bits.In - L.Where.FirstSlot).str(),
                  Bits);
  if (Bits.In >= L.Where.FirstVirtual)
    return virtualName(Register::index2VirtReg(Bits.In - L.Where.FirstVirtual),
                       Bits);
  return physicalName(Bits);
}

std::string Wording::operand(unsigned Index) const {
  // The operand's instruction and virtual register may be gone.
  MachineOperand MO = L.Before.Operands[Index];
  MO.clearParent();
  std::string Text;
  raw_string_ostream OS(Text);
  if (MO.isFI() && MO.getIndex() < 0)
    OS << "%fixed-stack."
       << MO.getIndex() - L.MF.getFrameInfo().getObjectIndexBegin();
  else if (MO.isRegMask())
    OS << "<regmask>";
  else if (MO.isReg())
    OS << registerName(MO.getReg(), MO.getSubReg(), TRI);
  else
    MO.print(OS, &TRI);
  return Text;
}

std::string Wording::line(unsigned Index) const {
  const Original &I = L.Before.Instrs[Index];
  SmallVector<std::string> Results, Rest;
  for (auto [Number, MO] : enumerate(L.Before.operands(I))) {
    std::string Text = operand(I.FirstOperand + Number);
    bool IsResult =
        MO.isReg() && MO.isDef() && !MO.isImplicit() && Rest.empty();
    if (MO.isReg() && I.Desc) {
      StringRef Role = MO.isDef() && !IsResult ? "def " : "";
      if (MO.isImplicit())
        Role = MO.isDef() ? "implicit-def " : "implicit ";
      Text = (Role + (MO.isUndef() ? "undef " : "") +
              (MO.isEarlyClobber() ? "early-clobber " : "") + Text)
                 .str();
    }
    (IsResult ? Results : Rest).push_back(Text);
  }
  return formatv(
      "bb.{0}: {1}{2}{3} {4}",
      std::next(L.MF.begin(), upper_bound(L.Before.BlockEnds, Index) -
                                  L.Before.BlockEnds.begin())
          ->getNumber(),
      join(Results, ", "), Results.empty() ? "" : " = ",
      I.Desc ? L.MF.getSubtarget().getInstrInfo()->getName(I.Desc->getOpcode())
             : "liveins:",
      join(Rest, ", "));
}

std::string Wording::line(const MachineInstr &MI) const {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "bb." << MI.getParent()->getNumber() << ": ";
  for (const MachineInstr *Member = &MI;; Member = Member->getNextNode()) {
    std::string Line;
    raw_string_ostream LineOS(Line);
    Member->print(LineOS, /*IsStandalone=*/true, /*SkipOpers=*/false,
                  /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
    // Memory operands, masks and this flag say nothing that the reader needs.
    SmallVector<StringRef> Words;
    StringRef(Line).split(" :: ").first.split(Words, "renamable ");
    OS << Regex("<regmask [^>]*>").sub("<regmask>", join(Words, ""));
    if (!Member->isBundledWithSucc())
      return Text;
    OS << "; ";
  }
}

} // namespace rafuzz::checker
