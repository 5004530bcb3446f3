#include "oracles/checker/Geometry.h"
#include "support/LLVMVersions.h"
#include <map>

namespace rafuzz::checker {

static unsigned sizeOf(const TargetRegisterInfo &TRI,
                       const TargetRegisterClass &Class) {
  // x86 gives its classes of halves the size of a float, and may spill less.
  if (all_of(make_range(TRI.legalclasstypes_begin(Class),
                        TRI.legalclasstypes_end(Class)),
             [](MVT Type) { return Type == MVT::f16 || Type == MVT::bf16; }))
    return 16;
  return TRI.getRegSizeInBits(Class).getKnownMinValue();
}

static bool isAliasUnit(const TargetRegisterInfo &TRI, MCRegUnit Unit) {
  MCRegUnitRootIterator Root(Unit, &TRI);
  MCRegister FirstRoot = *Root;
  ++Root;
  return Root.isValid() &&
         any_of(TRI.superregs(FirstRoot), [&](MCRegister Super) {
           return TRI.isSubRegister(Super, *Root);
         });
}

Geometry &Geometry::of(const TargetSubtargetInfo &Subtarget) {
  // Subtargets come and go, but a target's class table is static.
  static auto &All = *new std::map<std::pair<const void *, unsigned>, Geometry>;
  const TargetRegisterInfo &TRI = *Subtarget.getRegisterInfo();
  Geometry &G = All[{TRI.getRegClass(0),
                     Subtarget.getHwMode(MCSubtargetInfo::HwMode_RegInfo)}];
  if (std::exchange(G.TRI, &TRI))
    return G;
  G.Registers.resize(TRI.getNumRegs());
  G.ClassBits.resize(TRI.getNumRegs());
  G.Classes.resize(TRI.getNumRegClasses());
  for (const TargetRegisterClass *Class : registerClasses(TRI)) {
    uint16_t Bits = sizeOf(TRI, *Class);
    for (MCPhysReg Reg : *Class)
      G.ClassBits[Reg] = std::max(G.ClassBits[Reg], Bits);
  }
  for (MCRegUnit Unit : TRI.regunits())
    if (isAliasUnit(TRI, Unit))
      G.AliasUnits.insert(unsigned(Unit));
  return G;
}

SmallVector<MCRegister, 1> Geometry::getAliasedParts(MCRegister Reg) const {
  SmallVector<MCRegister, 1> Aliases;
  for (MCRegUnit Unit : TRI->regunits(Reg))
    if (AliasUnits.contains(unsigned(Unit)))
      for (MCRegUnitRootIterator Root(Unit, TRI); Root.isValid(); ++Root)
        if (!TRI->isSubRegisterEq(Reg, *Root))
          Aliases.emplace_back(*Root);
  return Aliases;
}

SmallVector<Place, 4> Geometry::realUnits(MCRegister Reg) const {
  SmallVector<Place, 4> Units;
  for (MCRegUnit Unit : TRI->regunits(Reg))
    if (!TRI->isArtificialRegUnit(Unit) && !AliasUnits.contains(unsigned(Unit)))
      Units.push_back(static_cast<Place>(Unit));
  return Units;
}

unsigned Geometry::unitCount(MCRegister Reg) const {
  return range_size(TRI->regunits(Reg));
}

/// The size of a register that has one real unit.
unsigned Geometry::sizeOfUnit(MCRegister Reg) const {
  unsigned Bits = std::max<unsigned>(ClassBits[Reg.id()], 1);
  for (MCRegister Sub : TRI->subregs(Reg)) {
    if (realUnits(Sub).empty())
      continue;
    // AArch64's Z registers have the size of the Q registers within them.
    unsigned SubBits = sizeOfUnit(Sub);
    if (Bits <= SubBits)
      Bits = unitCount(Reg) > unitCount(Sub) ? 2 * SubBits : SubBits;
  }
  return Bits;
}

Spans Geometry::layOut(MCRegister Reg) const {
  SmallVector<Place, 4> Units = realUnits(Reg);
  if (Units.empty())
    Units.push_back(static_cast<Place>(*TRI->regunits(Reg).begin()));
  if (Units.size() == 1)
    return {Span{Units[0], 0, uint16_t(sizeOfUnit(Reg))}};

  // Each unit takes the size and position of the widest subregister that has
  // no other. Some targets give all of them offset 0; then lanes tell.
  struct Member {
    std::pair<unsigned, LaneBitmask> Position = {UINT_MAX, {}};
    unsigned Bits = 0;
    Place Unit = 0;
  };
  SmallVector<Member, 8> Members(Units.size());
  for (auto [M, Unit] : zip(Members, Units))
    M.Unit = Unit;
  for (MCSubRegIndexIterator I(Reg, TRI); I.isValid(); ++I) {
    SmallVector<Place, 4> SubUnits = realUnits(I.getSubReg());
    if (SubUnits.size() != 1)
      continue;
    Member &M = Members[find(Units, SubUnits[0]) - Units.begin()];
    unsigned Index = I.getSubRegIndex(), Bits = sizeOfUnit(I.getSubReg());
    if (Bits > M.Bits)
      M = {{TRI->getSubRegIdxOffset(Index), TRI->getSubRegIndexLaneMask(Index)},
           Bits,
           M.Unit};
  }
  sort(Members, [](const Member &A, const Member &B) {
    return std::tie(A.Position, A.Unit) < std::tie(B.Position, B.Unit);
  });

  Spans Bits;
  for (const Member &M : Members)
    Bits.push_back({M.Unit, 0, uint16_t(std::max(M.Bits, 1U))});
  resize(Bits, std::max<unsigned>(bitsOf(Bits), ClassBits[Reg.id()]));
  return Bits;
}

const Shape &Geometry::addRegister(MCRegister Reg) {
  Shape &S = *(Registers[Reg.id()] = std::make_unique<Shape>());
  S.Bits = layOut(Reg);
  Span Last = S.Bits.back();
  // Tuples add units beside the register, not bits above it.
  size_t RealUnits = realUnits(Reg).size();
  for (MCRegister Super : TRI->superregs(Reg)) {
    if (unitCount(Super) > unitCount(Reg) + 8 ||
        realUnits(Super).size() != RealUnits)
      continue;
    Span Wider = layOut(Super).back();
    if (Wider.In != Last.In || Wider.End <= Last.End)
      continue;
    uint16_t Rest = Wider.End - Last.End;
    S.RestOfUnit = std::max(S.RestOfUnit, Rest);
    if (unitCount(Super) == unitCount(Reg))
      S.RestOfLane = std::max(S.RestOfLane, Rest);
  }
  return S;
}

/// An artificial register is what its parent has above its real subregisters.
Span Geometry::upperHalf(const TargetRegisterClass &Class, MCRegister Member,
                         MCRegister Artificial) {
  MCRegister Parent = Member;
  for (MCRegister Sub : TRI->subregs(Member))
    if (TRI->isSubRegister(Sub, Artificial) && !realUnits(Sub).empty() &&
        unitCount(Sub) < unitCount(Parent))
      Parent = Sub;
  unsigned Below = 0;
  for (MCRegister Sub : TRI->subregs(Parent))
    if (!TRI->regsOverlap(Sub, Artificial) && !realUnits(Sub).empty())
      Below = std::max(Below, bitsOf(shape(Sub).Bits));
  const Spans &All = shape(Class, TRI->getSubRegIndex(Member, Parent)).Bits;
  Span Last = All.back();
  unsigned Size = std::clamp<int>(bitsOf(All) - Below, 1, Last.size());
  return Last.slice(Last.size() - Size, Size);
}

Shape Geometry::layOutPart(const TargetRegisterClass &Class, unsigned SubReg) {
  // The members of a class have one shape, so any of them shows it.
  const MCPhysReg *Member = find_if(Class, [&](MCRegister Reg) {
    return !SubReg || TRI->getSubReg(Reg, SubReg);
  });
  unsigned Bits = sizeOf(*TRI, Class);
  if (Member == Class.end())
    return {{Span{0, 0, uint16_t(Bits)}}};
  Spans Whole = shape(*Member).Bits;
  if (Bits < ClassBits[*Member])
    resize(Whole, Bits);
  if (!SubReg)
    return {{Span{0, 0, uint16_t(bitsOf(Whole))}}};
  MCRegister Reg = TRI->getSubReg(*Member, SubReg);
  if (realUnits(Reg).empty())
    return {{upperHalf(Class, *Member, Reg)}};

  Shape S;
  const Shape &Part = shape(Reg);
  for (Span Piece : Part.Bits) {
    uint16_t Begin = 0;
    const Span *Unit = Whole.begin();
    for (; Unit != Whole.end() && Unit->In != Piece.In; ++Unit)
      Begin += Unit->size();
    if (Unit == Whole.end())
      continue;
    uint16_t Size = std::min(Piece.size(), Unit->size());
    if (!S.Bits.empty() && S.Bits.back().End == Begin)
      S.Bits.back().End += Size;
    else
      S.Bits.push_back({0, Begin, uint16_t(Begin + Size)});
    S.RestOfUnit = Unit->size() - Size;
  }
  S.RestOfLane = std::min(Part.RestOfLane, S.RestOfUnit);
  for (MCSubRegIndexIterator I(*Member, TRI); I.isValid() && S.RestOfUnit; ++I)
    if (TRI->getSubRegIndexLaneMask(I.getSubRegIndex()) ==
        TRI->getSubRegIndexLaneMask(SubReg))
      S.RestOfMask =
          std::max<int>(S.RestOfMask, shape(I.getSubReg()).Bits.back().End -
                                          Part.Bits.back().End);
  return S.Bits.empty() ? shape(Class, 0) : S;
}

const Shape &Geometry::addPart(const TargetRegisterClass &Class,
                               unsigned SubReg) {
  Shape S = layOutPart(Class, SubReg);
  std::vector<Shape> &Parts = Classes[Class.getID()];
  Parts.resize(std::max<size_t>(Parts.size(), SubReg + 1));
  return Parts[SubReg] = S;
}

ArrayRef<uint16_t> Geometry::preservedBits(const uint32_t *Mask) {
  // A mask may be allocated with its function, so its address is no key.
  StringRef Bytes(reinterpret_cast<const char *>(Mask),
                  MachineOperand::getRegMaskSize(TRI->getNumRegs()) * 4);
  std::vector<uint16_t> &Preserved = Masks[Bytes];
  if (!Preserved.empty())
    return Preserved;
  Preserved.resize(TRI->getNumRegUnits());
  for (MCRegister Reg : seq(1U, TRI->getNumRegs())) {
    // A long tuple is preserved only when its parts are, and tells no more.
    if (MachineOperand::clobbersPhysReg(Mask, Reg) || realUnits(Reg).size() > 2)
      continue;
    for (Span S : layOut(Reg))
      Preserved[S.In] = std::max(Preserved[S.In], S.End);
  }
  return Preserved;
}

} // namespace rafuzz::checker
