// Where the bits of a register are. A physical register is a list of spans,
// one for each register unit that is not artificial. Bits that have no unit of
// their own extend the unit below them:
//
//   $eax = al[0,8) ah[0,24)     $xmm0 = xmm0[0,128)     $d0 = s0[0,32) s1[0,32)
//   $rax = al[0,8) ah[0,56)     $ymm0 = xmm0[0,256)     $d16 = d16[0,64)
//
// Two parts of one register may be declared aliases, like VE's $sw0 and $sf0.
// The unit that they share has no bits.
//
// A virtual register is one place, with its bits in the same order. Sizes only
// have to agree with each other, so a scalable vector has a fixed one.

#pragma once

#include "oracles/checker/Span.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

namespace rafuzz::checker {

/// The bits that an operand names.
struct Shape {
  Spans Bits;
  /// How many bits follow the last span and belong to the same lane, like the
  /// upper half of $rax for $eax. LLVM takes a write to change them too.
  uint16_t RestOfLane = 0;
  /// How many follow it in the same unit.
  uint16_t RestOfUnit = 0;
  /// For a part of a virtual register, how many follow it under the same lane
  /// mask. In a tuple, artificial units get no lane of their own.
  uint16_t RestOfMask = 0;
};

class Geometry {
public:
  /// One for each target and hardware mode, filled in on demand.
  static Geometry &of(const TargetSubtargetInfo &Subtarget);

  const Shape &shape(MCRegister Reg) {
    const Shape *Known = Registers[Reg.id()].get();
    return Known ? *Known : addRegister(Reg);
  }
  /// A virtual register or a part of it. The spans have no place yet, and the
  /// answer lives until the next one about the class.
  const Shape &shape(const TargetRegisterClass &Class, unsigned SubReg) {
    const std::vector<Shape> &Parts = Classes[Class.getID()];
    return SubReg < Parts.size() && !Parts[SubReg].Bits.empty()
               ? Parts[SubReg]
               : addPart(Class, SubReg);
  }

  /// For each unit, how many of its first bits the mask preserves.
  ArrayRef<uint16_t> preservedBits(const uint32_t *Mask);

  bool hasAliasedParts() const { return !AliasUnits.empty(); }
  /// The registers that share such a unit with Reg, but no bits.
  SmallVector<MCRegister, 1> getAliasedParts(MCRegister Reg) const;

private:
  const Shape &addRegister(MCRegister Reg);
  const Shape &addPart(const TargetRegisterClass &Class, unsigned SubReg);
  Shape layOutPart(const TargetRegisterClass &Class, unsigned SubReg);
  Span upperHalf(const TargetRegisterClass &Class, MCRegister Member,
                 MCRegister Artificial);
  Spans layOut(MCRegister Reg) const;
  unsigned sizeOfUnit(MCRegister Reg) const;
  SmallVector<Place, 4> realUnits(MCRegister Reg) const;
  unsigned unitCount(MCRegister Reg) const;

  const TargetRegisterInfo *TRI = nullptr;
  /// The size of the widest class that has the register.
  std::vector<uint16_t> ClassBits;
  /// The units that only make two parts of one register interfere.
  DenseSet<unsigned> AliasUnits;
  std::vector<std::unique_ptr<Shape>> Registers;
  std::vector<std::vector<Shape>> Classes;
  StringMap<std::vector<uint16_t>> Masks;
};

} // namespace rafuzz::checker
