#include "oracles/checker/Refutation.h"
#include "oracles/checker/Timeline.h"
#include "oracles/checker/Wording.h"
#include "llvm/Support/FormatVariadic.h"

namespace rafuzz::checker {
static bool widensItsResult(const MachineInstr &MI) {
  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  return MI.getDesc().getNumDefs() == 1 && !MI.isCopy() &&
         any_of(MI.all_defs(), [&](const MachineOperand &MO) {
           return TRI.isSuperRegister(MI.getOperand(0).getReg(), MO.getReg());
         });
}

namespace {

/// Tells a counterexample one instruction at a time, from the use backwards.
class Narrator {
public:
  Narrator(const Lowering &L, const Counterexample &Example)
      : L(L), Words(L), Example(Example), OS(Text) {}

  Finding tell();

private:
  void quote(Step S);
  template <typename... Ts> void say(const char *Format, Ts &&...Values) {
    OS << "      " << formatv(Format, std::forward<Ts>(Values)...) << '\n';
  }
  void blame(StringRef What, FindingKind Rule = FindingKind::WrongValue) {
    if (!Cause.empty())
      return;
    Cause = What;
    Kind = Rule;
  }
  void tellUse();
  void tellWrite(const Claim &C, const Effect &E);
  void tellDefinition(const Hop &H, bool IsLast);
  void tellContents(const Hop &H);
  std::string signature() const;

  const Lowering &L;
  Wording Words;
  const Counterexample &Example;
  std::string Text;
  raw_string_ostream OS;
  StringRef Cause;
  FindingKind Kind = FindingKind::WrongValue;
  bool ThroughSlot = false, ThroughTuple = false, ThroughRemat = false;
};

} // namespace

static void quoteStep(raw_ostream &OS, const Wording &Words, Step S) {
  if (S.MI)
    OS << "  now  " << Words.line(*S.MI) << '\n';
  if (S.Was != Origin::None)
    OS << "  was  " << Words.line(S.Was) << '\n';
}

void Narrator::quote(Step S) { quoteStep(OS, Words, S); }

void Narrator::tellUse() {
  const UseSite &Site = L.Sites[Example.Failed];
  const Claim &C = L.P.Demands[Example.Failed].Needs;
  quote({Site.MI, L.Before.ownerOf(Site.Operand)});
  std::string Value = Words.nameOf(C.Value);
  if (C.State == Claim::Recomputed)
    return say("has no operand for {0}, so it must load that itself.", Value);
  if (Site.Why != Flaw::TooNarrow)
    say("expects {0} in {1}.", Value, Words.nameOf(C.Location));

  static constexpr std::pair<StringLiteral, StringLiteral> Flaws[] = {
      {"", ""},
      {"is marked undef", "The operand is marked undef, but it has a value."},
      {"shares a register with an early-clobber result",
       "An early-clobber result may be written there before it is read."},
      {"is not preserved during its statepoint",
       "It is a deopt value, and the call does not preserve that register."},
      {"has the wrong offset in its spill slot",
       "The address is not that of the value within the slot."},
      {"has too narrow a register",
       "The register is too narrow for the value."}};
  if (Site.Why == Flaw::None)
    return;
  blame(Flaws[size_t(Site.Why)].first);
  say("{0}", Flaws[size_t(Site.Why)].second);
}

void Narrator::tellWrite(const Claim &C, const Effect &E) {
  Step S = L.Steps[E.When];
  std::string Location = Words.nameOf(C.Location);
  Span Source = E.From.slice(C.Location.Begin - E.To.Begin, C.Location.size());
  quote(S);
  ThroughSlot |= C.Location.In >= L.Where.FirstSlot;
  if (E.What != Effect::Erase && !C.Form.agreesWith(E.ToFormat)) {
    return say("writes {0}, but not in the width or order of the reload.",
               Location);
  }
  switch (E.What) {
  case Effect::Move:
    ThroughTuple |=
        L.Where.MRI.subRegLivenessEnabled() &&
        any_of(S.MI->explicit_operands(), [&](const MachineOperand &MO) {
          return MO.isReg() && MO.getReg() &&
                 L.Where.location(MO).Bits.size() > 1;
        });
    return say("fills {0} from {1}.", Location, Words.nameOf(Source));
  case Effect::Recompute:
    ThroughRemat = true;
    return say("is new, and computes what is in {0}.", Location);
  case Effect::Result:
    return say("puts {0} in {1}, which is not the value.",
               Words.operand(Source.In), Location);
  case Effect::Erase:
    bool IsCall = !S.MI || any_of(S.MI->operands(),
                                  std::mem_fn(&MachineOperand::isRegMask));
    if (IsCall)
      blame("reads a register that a call clobbers");
    else if (S.MI->isImplicitDef())
      blame("reads a register that an IMPLICIT_DEF overwrites",
            FindingKind::ImplicitDefClobber);
    else if (S.MI->isKill())
      blame("reads a register that a KILL redefines", FindingKind::KillClobber);
    else if (widensItsResult(*S.MI))
      blame("reads a register that an implicit def of a tuple covers",
            FindingKind::WidenedDefClobber);
    return say(IsCall ? "clobbers {0}." : "leaves {0} undefined.", Location);
  }
}

/// Says what was last written to a location that never got the value.
void Narrator::tellContents(const Hop &H) {
  Timeline After(L.P, L.P.After);
  Span Location = H.Arrived.Location;
  BitVector Seen(L.P.Blocks.size());
  SmallVector<Edge> Work = {{H.Block, H.Before->When}};
  while (!Work.empty()) {
    auto [Block, Exit] = Work.pop_back_val();
    if (const Effect *E =
            After.lastWrite(Location, L.P.Blocks[Block].Begin, Exit)) {
      quote(L.Steps[E->When]);
      return say("may be what last wrote {0}.", Words.nameOf(Location));
    }
    if (!Seen[Block])
      append_range(Work, L.P.Blocks[Block].Predecessors);
    Seen.set(Block);
  }
  say("Nothing has written it before, either.");
}

void Narrator::tellDefinition(const Hop &H, bool IsLast) {
  const Claim &C = H.Arrived;
  Step S = L.Steps[H.Before->When];
  std::string Value = Words.nameOf(C.Value);
  quote(S);
  if (!IsLast)
    return say("is the definition that is repeated. The repetition needs the "
               "same inputs:");
  // The upper half of a plain register can be a lane of its own.
  ThroughTuple |= (ThroughSlot || C.Location.In >= L.Where.FirstSlot) &&
                  L.Where.MRI.subRegLivenessEnabled() && C.Value.Begin != 0;
  if (C.State == Claim::Lost)
    return say("defines the value that is wanted, {0}.", Value);
  if (C.State == Claim::Recomputed)
    return say("defines {0}, and that cannot be recomputed as above.", Value);
  ThroughSlot |= C.Location.In >= L.Where.FirstSlot;

  say("defines {0}, but nothing on this path puts it in {1}.", Value,
      Words.nameOf(C.Location));
  if (!H.After)
    tellContents(H);
}

/// What is in the value's place is chance, so the way that it came tells faults
/// apart better.
std::string Narrator::signature() const {
  if (!Cause.empty())
    return ("a use " + Cause).str();
  if (ThroughTuple)
    return "a use reads another value, from a lane of a spilled or copied "
           "tuple";
  if (ThroughSlot)
    return "a use reads another value, from a spill slot";
  return ThroughRemat ? "a use reads another value, from a rematerialization"
                      : "a use reads another value";
}

Finding Narrator::tell() {
  const UseSite &Site = L.Sites[Example.Failed];
  OS << formatv("In {0}, a use of {1} can read the wrong value.\n"
                "Lines marked 'was' are from before allocation. From the use, "
                "backwards:\n\n",
                L.MF.getName(), Words.operand(Site.Operand));
  tellUse();

  SmallVector<std::string> Blocks = {
      formatv("bb.{0}", Site.MI->getParent()->getNumber())};
  for (const Hop &H : Example.Path) {
    if (!H.Before && !H.After)
      Blocks.push_back(formatv("bb.{0}", L.P.Blocks[H.Block].Number));
    if (H.Before && H.Before->What == Effect::Result) {
      tellDefinition(H, &H == &Example.Path.back());
      continue;
    }
    if (H.After)
      tellWrite(H.Arrived, *H.After);
    if (H.Before) {
      quote({nullptr, L.Steps[H.Before->When].Was});
      say("is where {0} came from.", Words.nameOf(H.Arrived.Value));
    }
  }
  OS << "\nThe path: " << join(reverse(Blocks), " -> ") << '\n';
  return Finding::create(Cause.empty() && ThroughTuple ? FindingKind::WrongLane
                                                       : Kind,
                         signature(), Text);
}

Finding explain(const Lowering &L, const Counterexample &Example) {
  return Narrator(L, Example).tell();
}

Finding explain(const Lowering &L, const Objection &Fault) {
  std::string Text = formatv("In {0}, {1}", L.MF.getName(), Fault.Signature);
  raw_string_ostream OS(Text);
  if (Fault.Operand >= 0)
    OS << ": see operand " << Fault.Operand << ", counting from 0";
  OS << ".\nA line marked 'was' is from before allocation.\n\n";
  quoteStep(OS, Wording(L), Fault.Where);
  return Finding::create(Fault.Signature == ArtificialCopySignature
                             ? FindingKind::ArtificialCopy
                             : FindingKind::BrokenConstraint,
                         Fault.Signature, Text);
}

} // namespace rafuzz::checker
