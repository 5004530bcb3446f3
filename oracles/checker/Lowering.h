// Turns a snapshot and the function that became of it into a Program.
//
// Opaque instructions are the fixed points: each must still be there, in its
// order, unless it is Removable. Its uses are the demands, and its definitions
// write one Result in both functions. Everything between them is a move or a
// recomputation, and the moves of the two functions need not correspond.

#pragma once

#include "oracles/checker/Pairing.h"
#include "oracles/checker/Places.h"
#include "oracles/checker/TargetRules.h"

namespace rafuzz::checker {

inline constexpr StringLiteral ArtificialCopySignature =
    "an artificial register is copied, which no instruction can do";

/// What a time stands for. Either may be missing.
struct Step {
  const MachineInstr *MI = nullptr;
  uint32_t Was = Origin::None;
};

/// Why a use is Lost from the start.
enum class Flaw : uint8_t {
  None,
  MarkedUndef,
  EarlyClobber,
  NotLiveThrough,
  WrongAddress,
  TooNarrow,
};

/// The use behind a demand.
struct UseSite {
  const MachineInstr *MI;
  /// An index into Snapshot::Operands.
  uint32_t Operand;
  Flaw Why;
};

/// What a new instruction computes, or what an old one now loads for itself.
struct Computation {
  const MachineInstr *MI;
  /// The operand that it defines, or Unpaired for a folded load.
  int Operand;
  Time When;
};

/// A fault that shows without any dataflow.
struct Objection {
  StringRef Signature;
  Step Where;
  /// The present operand that is at fault, if one is.
  int Operand = -1;
};

class Lowering {
public:
  Lowering(const MachineFunction &MF, const Snapshot &Before,
           const Lineage &Kin, const BitVector &Slots);

  /// A RecomputeJudge.
  bool recomputes(Span Computed, Span Result, Time When,
                  SmallVectorImpl<Demand> &Inputs);

  const MachineFunction &MF;
  const Snapshot &Before;
  const Places Where;

  Program P;
  /// Indexed by Time, by demand, and by the place of a Recomputed claim.
  std::vector<Step> Steps;
  std::vector<UseSite> Sites;
  SmallVector<Computation, 16> Computations;
  std::optional<Objection> Fault;
  /// If not empty, why the function cannot be judged.
  StringRef Unsupported;

private:
  // The order of things: Lowering.cpp.
  void lowerBlock(const MachineBasicBlock &MBB, unsigned End);
  void addEdges(const MachineBasicBlock &MBB);
  void tick(Step S);
  void catchUp(unsigned Position);
  void lowerRemoved(const Original &I);
  void lowerOriginalMove(const Original &I);
  void lowerInserted(const MachineInstr &MI, const Origin &O);
  void lowerCopy(const MachineInstr &MI);
  void lowerSlotAccess(const MachineInstr &MI, unsigned Slot,
                       const SlotAccess &Access);
  void object(StringRef Signature, Step At, int Operand = -1);

  // The operands of Opaque instructions: LowerOperands.cpp.
  void lowerOpaque(const MachineInstr &MI, const Origin &O);
  void lowerUse(const MachineOperand &Old, const MachineInstr &MI, int Pair);
  Flaw flawOf(const MachineOperand &Old, const MachineOperand &New) const;
  void claimUse(const MachineOperand &Old, const MachineInstr &MI, int Pair,
                Time When, function_ref<void(Claim, Flaw)> Add);
  void undefineRest(ArrayRef<MachineOperand> Operands);
  bool lowerIdentityCopy(const Original &I, const MachineInstr &MI);
  void define(const Original &I, const MachineInstr *MI);
  void eraseUnpaired(const MachineInstr &MI, ArrayRef<MachineOperand> Operands);

  // Effects: Effects.cpp.
  void erase(std::vector<Effect> &Effects, const Shape &To);
  void move(std::vector<Effect> &Effects, const Shape &To, ArrayRef<Span> From,
            Format ToFormat = {}, Format FromFormat = {});
  void write(std::vector<Effect> &Effects, Effect::Kind Kind, Place Source,
             Spans To, unsigned Bits);
  void eraseImplicit(std::vector<Effect> &Effects,
                     ArrayRef<MachineOperand> Operands, unsigned First = 0);
  void eraseAliasedParts(const MachineInstr &MI);
  void clobber(const uint32_t *Mask);

  const Lineage &Kin;
  const BitVector &Slots;
  Time Now = 0;
  uint32_t CurrentBlock = 0;
  /// The first instruction of the snapshot that has not been lowered.
  unsigned Next = 0;
  /// From a block's number to its index in the Program.
  std::vector<uint32_t> Positions;
  /// Where each block unwinds, and where it has an asm goto.
  std::vector<std::pair<Time, Time>> Exits;
  SmallVector<const uint32_t *, 2> Masks;
  DenseMap<const MachineInstr *, Place> FoldedLoads;

  /// About the Opaque instruction in hand.
  Pairing Pairs;
  SmallVector<std::pair<Register, Span>, 8> EarlyClobbers;
};

} // namespace rafuzz::checker
