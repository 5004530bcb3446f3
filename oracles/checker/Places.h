#pragma once

#include "oracles/checker/Geometry.h"
#include "oracles/checker/Lineage.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

namespace rafuzz::checker {

/// Numbers the places: register units, then virtual registers, then frame
/// indexes. Finds the bits of the operands of both functions in them.
class Places {
public:
  Places(const MachineFunction &MF, const Snapshot &Before, const Lineage &Kin)
      : MRI(MF.getRegInfo()), TRI(*MRI.getTargetRegisterInfo()),
        G(Geometry::of(MF.getSubtarget())), FirstVirtual(TRI.getNumRegUnits()),
        FirstSlot(FirstVirtual + std::max<size_t>(MRI.getNumVirtRegs(),
                                                  Before.Classes.size())),
        End(FirstSlot + MF.getFrameInfo().getObjectIndexEnd()), Before(Before),
        Kin(Kin) {}

  Span whole(Register Virtual) const {
    return {FirstVirtual + Virtual.virtRegIndex()};
  }
  Span slot(const MachineOperand &MO) const {
    return {FirstSlot + MO.getIndex()};
  }
  const TargetRegisterClass &originalClass(Register Virtual) const {
    return *Before.Classes[Virtual.virtRegIndex()];
  }

  /// An operand of the snapshot.
  Shape value(const MachineOperand &MO) const {
    if (MO.isFI())
      return {{slot(MO)}};
    Register Reg = MO.getReg();
    return Reg.isVirtual() ? virtualShape(MO, originalClass(Reg))
                           : G.shape(Reg);
  }

  /// The physical register of a present operand, if it has one yet.
  MCRegister physical(const MachineOperand &MO) const {
    if (!MO.getReg().isVirtual())
      return MO.getReg();
    MCRegister Phys = Kin.assignment(MO.getReg());
    return Phys && MO.getSubReg() ? TRI.getSubReg(Phys, MO.getSubReg()) : Phys;
  }

  /// A present operand.
  Shape location(const MachineOperand &MO) const {
    if (MO.isFI())
      return {{slot(MO)}};
    MCRegister Phys = physical(MO);
    return Phys ? G.shape(Phys)
                : virtualShape(MO, *MRI.getRegClass(MO.getReg()));
  }

  const MachineRegisterInfo &MRI;
  const TargetRegisterInfo &TRI;
  Geometry &G;
  const Place FirstVirtual, FirstSlot, End;

private:
  Shape virtualShape(const MachineOperand &MO,
                     const TargetRegisterClass &Class) const {
    Shape S = G.shape(Class, MO.getSubReg());
    for (Span &Piece : S.Bits)
      Piece.In = whole(MO.getReg()).In;
    return S;
  }

  const Snapshot &Before;
  const Lineage &Kin;
};

} // namespace rafuzz::checker
