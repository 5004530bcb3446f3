#include "driver/reduce/Reducer.h"
#include "driver/InputFile.h"
#include "driver/Interrupts.h"
#include "driver/Stopwatch.h"
#include "driver/reduce/MIRText.h"
#include "oracles/differential/Differential.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

namespace rafuzz {

/// Halved, to stay clear of DenseSet's reserved keys.
static uint64_t identityOf(const Case &C) {
  return xxh3_64bits(C.Text + join(C.Flags, " ") + char(C.Execute)) >> 1;
}

static std::string removeUseListOrders(StringRef Text) {
  std::string Kept;
  for (StringRef Line : split(Text.rtrim(), '\n'))
    if (!Line.ltrim().starts_with("uselistorder") &&
        Line != "; uselistorder directives")
      Kept += (Line + "\n").str();
  return Kept;
}

static bool hasUseListOrders(const Case &C) {
  return StringRef(C.Text).contains("\n; uselistorder directives\n");
}

namespace {

class Reducer {
public:
  Reducer(Judge &J, Case Input, const Finding &What, ReductionLimits Limits)
      : J(J), Best(std::move(Input)), What(What), Limits(Limits),
        Tried({identityOf(Best)}) {}

  Expected<Reduced> run();

private:
  bool hasFinding(const Case &Candidate);
  void scheduleConfirmation(double ConfirmationSeconds);
  bool confirm(Case Candidate);
  bool attempt(Case Candidate);
  /// Applies Change to a copy of the best case, and attempts that.
  template <typename Edit> bool attemptWith(Edit Change) {
    if (!mayGoOn())
      return false;
    Case Candidate = Best;
    Change(Candidate);
    return attempt(std::move(Candidate));
  }
  template <typename Edit> bool attemptOnText(Edit Change) {
    return attemptWith([&](Case &C) {
      MIRText Text = MIRText::parse(C.Text);
      Change(Text);
      C.Text = Text.print();
    });
  }

  /// After an error, the Outcome is empty.
  Outcome takeOutcome(Expected<Outcome> Reply);
  Outcome ask(Request R);
  std::optional<Outcome> edit(unsigned Reduction, uint64_t Begin, uint64_t End);
  void applyReduction(unsigned Reduction);
  void convertToMIR();
  void shrinkFlags();
  void shrinkText();
  bool shrink();

  bool mayGoOn() const {
    return Failure.empty() && Attempts < Limits.Attempts &&
           (!Limits.Seconds || Clock.seconds() < Limits.Seconds) &&
           !wasInterrupted();
  }

  Judge &J;
  Case Best;
  Finding What;
  ReductionLimits Limits;
  Stopwatch Clock;
  uint64_t Attempts = 0, Successes = 0;
  /// What the original does, beyond the finding, that a candidate must do too.
  bool MayFailToAllocate = true, MustSpareBaseline = false;
  bool BaselineMayFail = true, ReachesAllocator = true;
  OracleCounts OriginalFindings;
  /// For a timeout that the baseline lacks; zero is the default limit.
  double CandidateTimeLimit = 0;
  DenseSet<uint64_t> Tried;
  std::string Failure;

  /// The smallest case that has had the finding in a fresh process, with the
  /// normal limits. Candidates share a process, so they may depend on its
  /// state.
  Reduced Confirmed;
  bool IsBestConfirmed = true, ConfirmsEveryCandidate = false;
  /// On Clock. Regular confirmations bound the progress that an interrupt
  /// loses.
  double NextConfirmationSeconds = 0;
};

} // namespace

Outcome Reducer::takeOutcome(Expected<Outcome> Reply) {
  if (Reply)
    return std::move(*Reply);
  if (Error E = ignoreInterrupt(Reply.takeError()))
    Failure = toString(std::move(E));
  return {};
}

Outcome Reducer::ask(Request R) {
  R.KeepChild = true;
  R.TimeLimit = CandidateTimeLimit;
  return takeOutcome(J.runOnSubject(R));
}

/// Keeps confirmations, each of ConfirmationSeconds, to a small share of the
/// time.
void Reducer::scheduleConfirmation(double ConfirmationSeconds) {
  NextConfirmationSeconds =
      Clock.seconds() + std::max(1.0, 8 * ConfirmationSeconds);
}

bool Reducer::confirm(Case Candidate) {
  Candidate.Impatient = false;
  Stopwatch Duration;
  Outcome O = takeOutcome(J.examine(Candidate, needsRepeating(What)));
  scheduleConfirmation(Duration.seconds());
  const Finding *Seen = O.find(What.Oracle, What.Signature);
  if (Seen)
    Confirmed = {std::move(Candidate), O, *Seen};
  return Seen;
}

bool Reducer::hasFinding(const Case &Candidate) {
  Outcome O = What.Oracle == OracleKind::Differential
                  ? takeOutcome(J.examine(Candidate, needsRepeating(What)))
                  : ask({.Input = Candidate});
  if (!O.find(What.Oracle, What.Signature) ||
      (O.AllocationFailed && !MayFailToAllocate) ||
      (What.Oracle == OracleKind::Execution &&
       OriginalFindings[OracleKind::Checker] && !O.Failed[OracleKind::Checker]))
    return false;
  for (const Finding &F : O.Findings)
    if (!OriginalFindings[F.Oracle])
      return false;
  if (!MustSpareBaseline)
    return true;
  std::optional<Outcome> Baseline = expectedToOptional(
      J.runOnBaseline({.Input = Candidate, .KeepChild = true}));
  return Baseline && !Baseline->find(What.Oracle, What.Signature) &&
         (BaselineMayFail || !Baseline->AllocationFailed);
}

bool Reducer::attempt(Case Candidate) {
  if (!mayGoOn() || !Tried.insert(identityOf(Candidate)).second)
    return false;
  ++Attempts;
  if (!hasFinding(Candidate))
    return false;
  bool NeedsConfirmation =
      ConfirmsEveryCandidate || Clock.seconds() >= NextConfirmationSeconds;
  if (NeedsConfirmation && !confirm(Candidate))
    return false;
  IsBestConfirmed = NeedsConfirmation;
  Best = std::move(Candidate);
  ++Successes;
  return true;
}

std::optional<Outcome> Reducer::edit(unsigned Reduction, uint64_t Begin,
                                     uint64_t End) {
  Outcome Edited = ask(
      {.What = Mode::Describe,
       .Input = Best,
       .Edit = Request::Reduction{Reduction, Begin, End, ReachesAllocator}});
  if (Edited.Input.Text.empty())
    return std::nullopt;
  Edited.Input.Expected.reset();
  if (Best.isMIR()) {
    MIRText Text = MIRText::parse(Best.Text);
    Text.takeCodeFrom(MIRText::parse(Edited.Input.Text));
    Edited.Input.Text = Text.print();
  } else if (!hasUseListOrders(Best)) {
    Edited.Input.Text = removeUseListOrders(Edited.Input.Text);
  }
  return Edited;
}

/// Tries ever smaller runs of places. Going backwards keeps the numbers of the
/// places still to try, and meets uses before their defs.
void Reducer::applyReduction(unsigned Reduction) {
  if (!mayGoOn())
    return;
  std::optional<Outcome> Survey = edit(Reduction, 0, 0);
  uint64_t Places = Survey ? Survey->Size : 0;
  // A case that has been through a round has little more to lose at once.
  uint64_t Length =
      Successes && Places < 24 ? 1 : bit_floor(divideCeil(Places, 2));
  for (; Length && Places; Length = Length > 4 ? Length / 4 : Length / 2 != 0) {
    for (uint64_t End = Places; End && mayGoOn();) {
      uint64_t Begin = End - std::min(End, Length);
      std::optional<Outcome> Edited = edit(Reduction, Begin, End);
      if (Edited) {
        Places = Edited->Size;
        if (attempt(std::move(Edited->Input)))
          Places -= std::min(Places, End - Begin);
      }
      End = std::min(Begin, Places);
    }
  }
}

void Reducer::convertToMIR() {
  if (!mayGoOn() || any_of(Best.Flags, [](StringRef F) {
        return F.contains("-run-pass=greedy");
      }))
    return;
  Case Stopped = Best;
  Stopped.Execute = false;
  erase_if(Stopped.Flags, choosesEnd);
  Stopped.Flags.insert(Stopped.Flags.end(),
                       {"-stop-before=greedy", "-simplify-mir"});
  Case Candidate = Best;
  Candidate.Name = "input.mir";
  Candidate.Text =
      MIRText::parse(ask({.What = Mode::Explain, .Input = Stopped}).Output)
          .print();
  erase_if(Candidate.Flags,
           [](StringRef F) { return choosesStart(F) || choosesEnd(F); });
  for (StringRef Start :
       {StringRef(AllocatorOnlyFlag), StringRef("-start-before=greedy")}) {
    Candidate.Flags.emplace_back(Start);
    if (!Candidate.Text.empty() &&
        (!Best.Execute || Start != AllocatorOnlyFlag) && attempt(Candidate))
      return;
    Candidate.Flags.pop_back();
    if (is_contained(Best.Flags, "-start-before=greedy"))
      return;
  }
}

void Reducer::shrinkFlags() {
  for (size_t I = Best.Flags.size(); I--;) {
    StringRef Flag = Best.Flags[I];
    if (Flag.contains("-run-pass=")) {
      while (StringRef(Best.Flags[I]).contains(',') &&
             attemptWith(
                 [&](Case &C) { C.Flags[I].resize(C.Flags[I].rfind(',')); }))
        ;
    } else if (!choosesStart(Flag) && !Flag.contains("-mtriple")) {
      attemptWith([&](Case &C) { C.Flags.erase(C.Flags.begin() + I); });
    }
  }
}

void Reducer::shrinkText() {
  if (!Best.isMIR()) {
    if (hasUseListOrders(Best))
      attemptWith([](Case &C) { C.Text = removeUseListOrders(C.Text); });
    return;
  }
  for (size_t F = MIRText::parse(Best.Text).Functions.size(); F--;)
    attemptOnText([&](MIRText &T) {
      if (T.Functions.size() > 1)
        T.Functions.erase(T.Functions.begin() + F);
    });
  if (!Best.Execute)
    attemptOnText([](MIRText &T) { T.Module.clear(); });

  // Without its stack registers, AMDGPU's spill code does not verify.
  auto NamesStack = [](const MIRText::Entry &E) {
    return StringRef(E.Text).contains("stackPtrOffsetReg");
  };
  attemptOnText([&](MIRText &T) {
    for (MIRText::Function &F : T.Functions)
      for (MIRText::Entry &E : make_filter_range(F, NamesStack)) {
        std::string Kept = E.Key + ":\n";
        for (StringRef Line : split(E.Text, '\n'))
          if (Line.contains("Reg: ") && Line.contains('$'))
            Kept += (Line + "\n").str();
        E.Text = Kept;
      }
  });
  auto IsOptional = [&](const MIRText::Entry &E) {
    return !NamesStack(E) &&
           !is_contained({"name", "body", "tracksRegLiveness"}, E.Key);
  };
  for (size_t F : seq(MIRText::parse(Best.Text).Functions.size())) {
    if (!mayGoOn())
      return;
    if (attemptOnText(
            [&](MIRText &T) { erase_if(T.Functions[F], IsOptional); }))
      continue;
    MIRText::Function Entries = MIRText::parse(Best.Text).Functions[F];
    for (size_t I = Entries.size(); I--;)
      if (IsOptional(Entries[I]))
        attemptOnText([&](MIRText &T) {
          T.Functions[F].erase(T.Functions[F].begin() + I);
        });
  }
}

/// Returns whether it has come to its own end.
bool Reducer::shrink() {
  Best.Unsatisfiable = false;
  Best.Impatient = What.Kind != FindingKind::TimeLimit;
  if (What.Oracle != OracleKind::Exhaustion)
    Best.Witness.clear();
  if (What.Oracle != OracleKind::Execution)
    attemptWith([](Case &C) {
      C.Execute = false;
      C.Expected.reset();
    });
  if (!mayGoOn())
    return false;
  ask({.What = Mode::WarmUp, .Input = Best});
  if (Case Printed = ask({.What = Mode::Describe, .Input = Best}).Input;
      !Printed.Text.empty())
    attempt(Printed);
  for (uint64_t Before = UINT64_MAX;
       mayGoOn() && std::exchange(Before, Successes) != Successes;) {
    convertToMIR();
    shrinkText();
    shrinkFlags();
    if (mayGoOn())
      ask({.What = Mode::WarmUp, .Input = Best});
    for (unsigned Reduction : seq(NumReductions))
      applyReduction(Reduction);
  }
  bool IsFinished = mayGoOn();
  SaveAndRestore Unlimited(Limits, {});
  if (Best.isMIR()) {
    attemptOnText(std::mem_fn(&MIRText::compactRegisters));
    attemptOnText(std::mem_fn(&MIRText::inlineClasses));
  }
  return IsFinished;
}

Expected<Reduced> Reducer::run() {
  Expected<Outcome> Original = J.examine(Best, needsRepeating(What));
  if (!Original)
    return Original.takeError();
  if (Error E = checkExecuted(What, *Original))
    return E;
  const Finding *Seen = Original->find(What.Oracle, What.Signature);
  if (!Seen)
    Seen = findRecurrence(What, *Original, !J.subjects().LLC.empty());
  if (!Seen)
    return makeError("the input does not have the finding '{0}'",
                     What.Signature);
  // From here on the signature must stay, which is stricter than the identity.
  What = *Seen;
  if (!What.Flags.empty())
    Best.Flags = What.Flags;
  Confirmed = {Best, *Original, *Seen};
  scheduleConfirmation(Clock.seconds());
  ReachesAllocator =
      Original->Events[Event::Function] || !J.subjects().LLC.empty();
  OriginalFindings = Original->Failed;
  MayFailToAllocate = Original->AllocationFailed;
  if (J.subjects().Baseline && What.Oracle != OracleKind::Differential) {
    Expected<Outcome> Baseline = J.runOnBaseline({.Input = Best});
    if (!Baseline)
      return Baseline.takeError();
    BaselineMayFail = Baseline->AllocationFailed;
    MustSpareBaseline = !Baseline->find(What.Oracle, What.Signature);
    if (MustSpareBaseline && What.Kind == FindingKind::TimeLimit)
      CandidateTimeLimit = std::max(0.2, 10 * Baseline->Seconds);
  }

  // Any smaller input would be allocated, and so would not need a diagnostic.
  bool IsFinished =
      (Best.Unsatisfiable && What.Oracle == OracleKind::Exhaustion) || shrink();
  if (!IsBestConfirmed && Failure.empty() && !confirm(Best)) {
    Best = Confirmed.Input;
    Tried = {identityOf(Best)};
    ConfirmsEveryCandidate = true;
    IsFinished = shrink();
  }
  if (!Failure.empty())
    return createStringError(Failure);
  Confirmed.Attempts = Attempts;
  Confirmed.IsFinished = IsFinished;
  return std::move(Confirmed);
}

Expected<Reduced> reduce(Judge &J, const Case &Input, const Finding &What,
                         ReductionLimits Limits) {
  return Reducer(J, Input, What, Limits).run();
}

} // namespace rafuzz
