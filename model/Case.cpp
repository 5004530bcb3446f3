#include "model/Case.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace rafuzz {

static constexpr std::pair<StringLiteral, bool Case::*> Switches[] = {
    {"unsatisfiable", &Case::Unsatisfiable},
    {"must_allocate", &Case::MustAllocate},
    {"expects_error", &Case::ExpectsError},
    {"expects_crash", &Case::ExpectsCrash},
    {"execute", &Case::Execute},
    {"debug_neutral", &Case::DebugNeutral},
    {"impatient", &Case::Impatient}};

bool Case::startsAtGreedy() const {
  return any_of(Flags, [](StringRef Flag) {
    Flag = Flag.ltrim('-');
    return Flag == "start-before=greedy" || Flag.starts_with("run-pass=greedy");
  });
}

json::Value toJSON(const Case &C) {
  json::Object Object{{"name", asUTF8(C.Name)}, {"flags", C.Flags}};
  if (!C.Witness.empty())
    Object["witness"] = join(C.Witness, " ");
  for (auto [Key, Member] : Switches)
    if (C.*Member)
      Object[Key] = true;
  if (C.Expected)
    Object["expected"] = *C.Expected;
  if (C.RematSeed)
    Object["remat_seed"] = *C.RematSeed;
  return Object;
}

bool fromJSON(const json::Value &V, Case &C, json::Path P) {
  json::ObjectMapper Object(V, P);
  std::string Witness;
  if (!Object || !Object.map("name", C.Name) || !Object.map("flags", C.Flags) ||
      !Object.mapOptional("witness", Witness) ||
      !Object.map("remat_seed", C.RematSeed) ||
      !Object.map("expected", C.Expected))
    return false;
  for (auto [Key, Member] : Switches)
    if (!Object.mapOptional(Key, C.*Member))
      return false;
  SmallVector<StringRef> Names;
  SplitString(Witness, Names);
  C.Witness.assign(Names.begin(), Names.end());
  return true;
}

} // namespace rafuzz
