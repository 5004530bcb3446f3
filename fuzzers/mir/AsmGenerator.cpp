#include "fuzzers/CallingConventions.h"
#include "fuzzers/Flags.h"
#include "fuzzers/mir/AsmWriter.h"
#include "fuzzers/mir/DebugValues.h"
#include "llvm/IR/Module.h"

namespace rafuzz {

static Case planAllocationOnly(ByteSource &Bytes, const TargetSpec &Spec,
                               unsigned Stress) {
  Case C = planCase(Bytes, Spec, "input.mir", Stress);
  C.Flags.emplace_back(AllocatorOnlyFlag);
  return C;
}

static void buildWith(const Workbench &Bench,
                      AsmProfile (*Draw)(ByteSource &, const RegisterFile &)) {
  MachineFunction &MF = createMachineFunction(Bench, /*HasInlineAsm=*/true);
  const RegisterFile &File =
      RegisterFile::get(Bench.Spec, MF, stressOf(Bench.Input));
  AsmProfile Profile = Draw(Bench.Bytes, File);
  // Keeps stock's remat-widening-def fault rare.
  if (MF.getRegInfo().subRegLivenessEnabled() && Profile.WideningDefs &&
      !Bench.Bytes.oneIn(16))
    Profile.WideningDefs = 0;
  if (Profile.Attributes) {
    drawSizeAttributes(Bench.Bytes, MF.getFunction());
    // A convention reorders the registers, and so changes which stress leaves.
    if (!stressOf(Bench.Input))
      MF.getFunction().setCallingConv(
          drawCallingConvention(Bench.Bytes, Bench.M.getTargetTriple()));
  }
  std::vector<std::string> Witness =
      AsmWriter(Bench.Bytes, MF, File, Profile).write();
  if (Profile.DebugValues)
    addDebugValues(Bench.Bytes, MF);
  Bench.Input.DebugNeutral = Profile.DebugValues;
  Bench.Input.Unsatisfiable = Profile.Unsatisfiable;
  if (!Profile.Unsatisfiable)
    Bench.Input.Witness = std::move(Witness);
}

/// Each case switches on its own subset of the features, so that no feature
/// always masks another.
static AsmProfile drawProfile(ByteSource &Bytes, const RegisterFile &File) {
  unsigned Density = Bytes.pick({70U, 70U, 70U, 35U});
  auto Rate = [&](unsigned Most) {
    return !Bytes.percent(Density) ? 0 : Bytes.between(Most / 4, Most);
  };
  AsmProfile P;
  P.Statements = drawSize(Bytes, 6, 400);
  if (!Bytes.oneIn(5))
    P.Blocks = Bytes.between(2, 2 + P.Statements / Bytes.pick({3U, 6U, 1U}));

  for (unsigned Banks = Bytes.oneIn(6) ? 2 : 1; Banks--;) {
    const RegisterFile::Bank *Bank = &Bytes.pick(File.Banks);
    if (any_of(*Bank, std::mem_fn(&ClassInfo::IsCutShort)) && !Bytes.oneIn(32))
      Bank = &File.Banks[1];
    for (unsigned N = Bytes.between(1, 5); N--;)
      P.Classes.push_back(&Bytes.pick(*Bank));
  }
  unsigned Registers =
      std::min<size_t>(Bytes.pick(P.Classes)->Order.size(), 32);
  P.Pressure = 2 + Registers * Bytes.between(2, 8) / 4;

  // With registers to spare, hints and callee-saved registers decide.
  if (Bytes.oneIn(8))
    P.Pressure = Bytes.between(1, 4);
  P.Tight = Bytes.pick({0U, 0U, 5U, 15U, 40U});
  P.Copies = Rate(30);
  P.Hints = Rate(Bytes.oneIn(4) ? 80 : 16);
  P.Clobbers = Rate(16);
  P.Masks = Rate(8);
  P.SubRegs = Rate(70);
  P.Ties = Rate(30);
  P.EarlyClobbers = Rate(30);
  P.Redefinitions = Rate(60);
  P.WideConstraints = Rate(80);
  P.AsmGotos = Bytes.oneIn(8) ? 40 : 0;
  P.Opcodes = Rate(70);
  P.ImplicitDefs = Bytes.oneIn(4) ? Rate(10) : 0;
  if (File.Spec.HasStatepoints && Bytes.oneIn(4)) {
    P.Classes.append(3, &File.Banks.front().front());
    P.Statepoints = Bytes.between(4, Bytes.oneIn(3) ? 50 : 15);
    P.Invokes = Rate(100);
  }
  P.LastUses = Bytes.oneIn(3) ? Bytes.between(10, 80) : 0;
  P.UndefUses = Bytes.oneIn(8) ? Rate(12) : 0;
  P.WideningDefs = Bytes.oneIn(4) ? Rate(80) : 0;
  P.Attributes = true;
  P.DebugValues = Bytes.oneIn(16);
  P.Arguments = Bytes.oneIn(3) ? Bytes.between(1, 6) : 0;
  // Stock's dead-copy-reload fault would otherwise end a large share of cases.
  P.DeadCopies = Bytes.oneIn(128);
  P.Unsatisfiable = P.Classes.front()->Order.size() <= 8 && Bytes.oneIn(64);
  return P;
}

extern const Generator AsmMIRGenerator = {
    .Name = "asm-mir",
    .Family = "mir",
    .BatchSize = 256,
    .Supports = [](const TargetSpec &) { return true; },
    .Plan =
        [](ByteSource &Bytes, const TargetSpec &Spec) {
          return planAllocationOnly(Bytes, Spec,
                                    Bytes.oneIn(3) ? 0 : Bytes.between(3, 8));
        },
    .Build = [](const Workbench &Bench) { buildWith(Bench, drawProfile); },
};

/// Small functions that are mostly calls. With every register at hand, what
/// decides is hints, masks and the cost of callee-saved registers.
static AsmProfile drawCallProfile(ByteSource &Bytes, const RegisterFile &File) {
  AsmProfile P = drawProfile(Bytes, File);
  P.Statements = drawSize(Bytes, 3, 48);
  P.Blocks = Bytes.between(1, 2 + P.Statements / 2);
  P.Classes.append(P.Classes.size(), &File.Banks.front().front());
  P.Pressure = Bytes.between(2, 14);
  P.Tight = 0;
  P.Arguments = Bytes.between(0, 6);
  P.Hints = Bytes.between(10, 50);
  P.Masks = Bytes.pick({0U, 20U, 60U});
  P.LastUses = Bytes.between(0, 70);
  if (File.Spec.HasStatepoints && !Bytes.oneIn(4)) {
    P.Statepoints = Bytes.between(10, 70);
    P.Invokes = Bytes.pick({0U, 50U, 100U});
  }
  return P;
}

extern const Generator CallMIRGenerator = {
    .Name = "call-mir",
    .Family = "mir",
    .BatchSize = 96,
    .Supports = [](const TargetSpec &) { return true; },
    .Plan =
        [](ByteSource &Bytes, const TargetSpec &Spec) {
          return planAllocationOnly(Bytes, Spec, 0);
        },
    .Build = [](const Workbench &Bench) { buildWith(Bench, drawCallProfile); },
};

/// Nearly straight code with several values for each register. Few ranges are
/// split before they have evicted others, so the chains of eviction get long.
static AsmProfile drawCrowdedProfile(ByteSource &Bytes,
                                     const RegisterFile &File) {
  AsmProfile P = drawProfile(Bytes, File);
  P.Classes.resize(Bytes.oneIn(4) ? std::min<size_t>(2, P.Classes.size()) : 1);
  unsigned Registers = std::min<size_t>(P.Classes.front()->Order.size(), 24);
  P.Pressure = 4 + Registers * Bytes.between(4, 7) / 2;
  P.Statements = 8 + P.Pressure * Bytes.between(3, 6) / 2;
  P.Blocks = Bytes.oneIn(8) ? Bytes.between(2, 4) : 1;
  P.Tight = Bytes.oneIn(8) ? 5 : 0;
  P.Hints /= 4;
  P.Clobbers = P.Masks = P.Statepoints = P.Opcodes = 0;
  P.DebugValues = false;
  return P;
}

extern const Generator EvictMIRGenerator = {
    .Name = "evict-mir",
    .Family = "mir",
    .BatchSize = 128,
    .Supports = [](const TargetSpec &) { return true; },
    .Plan =
        [](ByteSource &Bytes, const TargetSpec &Spec) {
          return planAllocationOnly(Bytes, Spec,
                                    Bytes.oneIn(4) ? 0 : Bytes.between(10, 16));
        },
    .Build =
        [](const Workbench &Bench) { buildWith(Bench, drawCrowdedProfile); },
};

/// The fixed workload of scripts/bench: about 40 instructions that evict hard.
static AsmProfile benchProfile(ByteSource &Bytes, const RegisterFile &File) {
  AsmProfile P = {.Statements = 32,
                  .Blocks = Bytes.between(1, 5),
                  .Pressure = 13,
                  .Copies = 10,
                  .Hints = 4,
                  .Clobbers = 4,
                  .Masks = 2,
                  .SubRegs = 15,
                  .Ties = 15,
                  .EarlyClobbers = 10,
                  .Redefinitions = 20};
  for (unsigned N = 4; N--;)
    P.Classes.push_back(&Bytes.pick(File.Banks.front()));
  return P;
}

extern const Generator BenchGenerator = {
    .Name = "bench",
    .Family = "",
    .BatchSize = 1024,
    .Supports = [](const TargetSpec &Spec) { return Spec.Name == "x86_64"; },
    .Plan =
        [](ByteSource &Bytes, const TargetSpec &Spec) {
          return planAllocationOnly(Bytes, Spec, 0);
        },
    .Build = [](const Workbench &Bench) { buildWith(Bench, benchProfile); },
};

} // namespace rafuzz
