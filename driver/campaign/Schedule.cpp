#include "driver/campaign/Schedule.h"
#include "model/TargetSpec.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace rafuzz {

static Error checkNames(StringRef Kind, ArrayRef<std::string> Given,
                        const SetVector<StringRef> &Valid) {
  for (const std::string &Name : Given)
    if (!Valid.contains(Name))
      return makeError("there is no {0} '{1}'; choose from {2}", Kind, Name,
                       join(Valid, ", "));
  return Error::success();
}

/// Each file takes pieces from the next one that is compiled the same way.
static std::vector<Request> turnsOfFiles(const CaseSelection &Wanted) {
  auto KindOf = [](const Case &File) {
    return File.isMIR() ? join(File.Flags, " ") : "";
  };
  std::vector<Request> Turns;
  StringMap<const Case *> Later;
  for (const Case &File : Wanted.Files)
    Later.try_emplace(KindOf(File), &File);
  for (const Case &File : reverse(Wanted.Files))
    Turns.push_back({.Generator = Mutator,
                     .Seed = Wanted.Seed,
                     .Count = 32,
                     .Input = File,
                     .Donor = std::exchange(Later[KindOf(File)], &File)->Text});
  return Turns;
}

Expected<Schedule> Schedule::create(const Catalogue &Available,
                                    const CaseSelection &Wanted,
                                    Position Start) {
  ArrayRef<std::string> Generators = Wanted.Generators,
                        Targets = Wanted.Targets;
  SetVector<StringRef> GeneratorNames, TargetNames;
  for (const GeneratorInfo &G : Available) {
    GeneratorNames.insert(G.Family.empty() ? G.Name : G.Family);
    GeneratorNames.insert(G.Name);
  }
  GeneratorNames.insert(Mutator);
  for (const TargetSpec *Spec : allTargets())
    TargetNames.insert(Spec->Name);
  if (Error E = joinErrors(checkNames("generator", Generators, GeneratorNames),
                           checkNames("target", Targets, TargetNames)))
    return E;
  if (is_contained(Generators, Mutator) && Wanted.Files.empty())
    return makeError("--gen {0} needs --corpus", Mutator);

  Schedule S;
  S.Now = Start;
  S.Mutated = turnsOfFiles(Wanted);
  for (StringRef Target : TargetNames) {
    if (!Targets.empty() && !is_contained(Targets, Target))
      continue;
    for (const GeneratorInfo &G : Available) {
      bool Selected = Generators.empty()
                          ? !G.Family.empty()
                          : is_contained(Generators, G.Name) ||
                                is_contained(Generators, G.Family);
      if (Selected && is_contained(G.Targets, Target))
        S.Generated.push_back({.Generator = G.Name,
                               .Target = Target.str(),
                               .Seed = Wanted.Seed,
                               .Count = uint64_t(G.BatchSize)});
    }
  }
  if (S.Generated.empty() && S.Mutated.empty())
    return makeError("none of these generators supports any of these targets");
  return S;
}

std::optional<Request> Schedule::next(uint64_t End) {
  if (Now.Index >= End)
    return std::nullopt;
  uint64_t Turn = Now.Turn++;
  bool Mutates = Generated.empty();
  if (!Generated.empty() && !Mutated.empty()) {
    Mutates = Turn % 2;
    Turn /= 2;
  }
  const std::vector<Request> &Turns = Mutates ? Mutated : Generated;
  Request R = Turns[Turn % Turns.size()];
  // The first rounds are short, so that a short campaign reaches everything.
  if (uint64_t Round = Turn / Turns.size(); Round < 3 && !Mutates)
    R.Count = divideCeil(R.Count, 64 >> (2 * Round));
  R.First = Now.Index;
  R.Count = std::min(R.Count, End - Now.Index);
  Now.Index += R.Count;
  return R;
}

std::vector<Request> Schedule::sources() const {
  std::vector<Request> All = Generated;
  append_range(All, Mutated);
  return All;
}

} // namespace rafuzz
