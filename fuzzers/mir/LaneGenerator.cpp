// Tuples that are cheap to rematerialize and are mostly read a lane at a time.
// A split then leaves siblings of one value that have different lanes alive,
// with temporaries in the dead ones. INLINEASM cannot be rematerialized, and
// only some targets make a tuple in one cheap instruction.

#include "fuzzers/Flags.h"
#include "fuzzers/mir/Snippet.h"
#include <map>

namespace rafuzz {
namespace {

/// One target's words. A tuple is %0.
struct Dialect {
  StringRef Target, Constant, Tuple, Lanes[2], Single, Clobbered;
};

constexpr Dialect Dialects[] = {
    {"amdgcn",
     "%0:vreg_64 = V_MOV_B64_PSEUDO 4242, implicit $exec",
     "vreg_64",
     {"sub0", "sub1"},
     "vgpr_32",
     "$vgpr0_vgpr1_vgpr2_vgpr3"},
    {"riscv64",
     "%0:vrm2 = PseudoVMV_V_I_M2 undef %0, 0, 4, 6, 0",
     "vrm2",
     {"sub_vrm1_0", "sub_vrm1_1"},
     "vr",
     "$v8m8"},
};

const Dialect *dialectOf(const TargetSpec &Spec) {
  const Dialect *Found = find_if(
      Dialects, [&](const Dialect &D) { return D.Target == Spec.Name; });
  return Found == std::end(Dialects) ? nullptr : Found;
}

struct Vocabulary {
  Vocabulary(const TargetSpec &Spec, const Dialect &D,
             const MachineFunction &MF)
      : Constant(D.Constant, MF), Read(use("%0:" + D.Tuple), MF),
        ReadLane{{use("%0." + D.Lanes[0] + ":" + D.Tuple), MF},
                 {use("%0." + D.Lanes[1] + ":" + D.Tuple), MF}},
        Writes{{def("%0:" + D.Tuple), MF},
               {def("%0." + D.Lanes[0] + ":" + D.Tuple), MF},
               {def("%0." + D.Lanes[1] + ":" + D.Tuple), MF}},
        Temporary(def("%1:" + D.Single) + ";" + use("%1"), MF),
        Clobber(assembly("12, implicit-def dead " + D.Clobbered), MF),
        Branch(Spec.Branch, MF), Jump(Spec.Jump, MF) {}

  /// An operand comes after a number for its kind.
  static std::string assembly(const Twine &Operand) {
    return ("INLINEASM &\"\", 1, " + Operand).str();
  }

  static std::string use(const Twine &Reg) { return assembly("9, " + Reg); }
  static std::string def(const Twine &Reg) {
    return assembly("10, def " + Reg);
  }

  Snippet Constant, Read, ReadLane[2], Writes[3], Temporary, Clobber, Branch,
      Jump;
};

} // namespace

static void writeFunction(const Workbench &Bench) {
  ByteSource &Bytes = Bench.Bytes;
  MachineFunction &MF = createMachineFunction(Bench, /*HasInlineAsm=*/true);
  static auto &Vocabularies = *new std::map<const TargetSpec *, Vocabulary>;
  const Vocabulary &Say =
      Vocabularies
          .try_emplace(&Bench.Spec, Bench.Spec, *dialectOf(Bench.Spec), MF)
          .first->second;
  ControlFlow Flow(Bytes, Bytes.between(6, 24));
  Draft Code(MF, Flow);

  SmallVector<Register> Tuples(Bytes.oneIn(4) ? 2 : 1);
  for (Register &Tuple : Tuples) {
    Tuple = Code.createVariable(Say.Read.classOf(0));
    Say.Constant.stamp(Code, 0, {Tuple, Bytes.below(64)});
  }
  const Snippet &UsualRead = Bytes.pick(Say.ReadLane);
  unsigned Writes = Bytes.between(5, 25), Clobbers = Bytes.between(30, 80);
  unsigned Temporaries = Bytes.between(40, 100), Twins = Bytes.between(0, 100);
  using Recipe = SmallVector<std::pair<const Snippet *, Register>>;
  // What the last block that each one dominates was made of.
  std::vector<std::optional<Recipe>> OfChild(Flow.size());
  for (unsigned Block : seq(Flow.size())) {
    Recipe Own;
    auto Write = [&](const Snippet &What) {
      Own.emplace_back(&What, Bytes.pick(Tuples));
    };
    // Values come about where paths part, and meet the clobbers further on.
    bool Forks = Flow[Block].Branch.has_value();
    if (Bytes.percent(Forks ? 3 * Writes : Writes))
      Write(Bytes.oneIn(4) ? Bytes.pick(Say.Writes) : Say.Constant);
    for (unsigned N = Bytes.between(0, 3); N--;)
      Write(Bytes.oneIn(32) ? Say.Read : UsualRead);
    if (Bytes.percent(Temporaries))
      Write(Say.Temporary);
    if (Bytes.percent(Forks ? Clobbers / 4 : Clobbers))
      Write(Say.Clobber);
    // Arms that are alike spill alike, which makes hoisting pay.
    std::optional<Recipe> &Sibling = OfChild[Flow[Block].Dominator];
    if (!Sibling || !Bytes.percent(Twins))
      Sibling = Own;
    for (auto [What, Tuple] : *Sibling)
      What->stamp(Code, Block, {Tuple, Bytes.below(64)});

    if (Flow.isExit(Block)) {
      for (Register Tuple : Tuples)
        Say.Read.stamp(Code, Block, {Tuple});
      break;
    }
    if (Flow[Block].Branch)
      Say.Branch.stamp(Code, Block, {.Target = *Flow[Block].Branch});
    if (Flow[Block].Next != Block + 1)
      Say.Jump.stamp(Code, Block, {.Target = Flow[Block].Next});
  }
  Code.finish();
}

extern const Generator LaneMIRGenerator = {
    .Name = "lane-mir",
    .Family = "mir",
    .BatchSize = 384,
    .Supports =
        [](const TargetSpec &Spec) { return dialectOf(Spec) != nullptr; },
    .Plan =
        [](ByteSource &Bytes, const TargetSpec &Spec) {
          Case C = planCase(Bytes, Spec, "input.mir", Bytes.between(2, 3));
          C.Flags.emplace_back(AllocatorOnlyFlag);
          // This mode leaves its copies for spill hoisting to gather.
          if (!Bytes.oneIn(4))
            C.Flags.emplace_back("-split-spill-mode=default");
          return C;
        },
    .Build = writeFunction,
};

} // namespace rafuzz
