#include "worker/Protocol.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ScopedPrinter.h"

namespace rafuzz {

json::Value toJSON(const GeneratorInfo &Info) {
  return json::Object{{"name", Info.Name},
                      {"family", Info.Family},
                      {"batch", Info.BatchSize},
                      {"targets", Info.Targets},
                      {"executes", Info.Executes}};
}

bool fromJSON(const json::Value &V, GeneratorInfo &Info, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("name", Info.Name) && O.map("family", Info.Family) &&
         O.map("batch", Info.BatchSize) && O.map("targets", Info.Targets) &&
         O.map("executes", Info.Executes);
}

std::string encodeRequest(const Request &R) {
  json::Object Fields{{"mode", int(R.What)},      {"generator", R.Generator},
                      {"target", R.Target},       {"seed", R.Seed},
                      {"first", R.First},         {"count", R.Count},
                      {"input", R.Input},         {"llc", R.LLC},
                      {"keep", R.KeepChild},      {"features", R.WantsFeatures},
                      {"donor", R.Donor.size()},  {"references", R.References},
                      {"time_limit", R.TimeLimit}};
  if (R.Bytes)
    Fields["bytes"] = R.Bytes->size();
  if (R.Edit)
    Fields["edit"] = {R.Edit->Index, R.Edit->Begin, R.Edit->End,
                      int(R.Edit->RepairsLiveness)};
  return to_string(json::Value(std::move(Fields))) + '\n' +
         R.Bytes.value_or("") + R.Donor + R.Input.Text;
}

static bool fromJSON(const json::Value &V, Request &R, json::Path P) {
  json::ObjectMapper O(V, P);
  int What = 0;
  std::vector<uint64_t> Edit;
  std::optional<uint64_t> NumBytes;
  uint64_t DonorSize = 0;
  bool Valid = O && O.map("mode", What) && O.map("generator", R.Generator) &&
               O.map("target", R.Target) && O.map("seed", R.Seed) &&
               O.map("first", R.First) && O.map("count", R.Count) &&
               O.map("input", R.Input) && O.map("llc", R.LLC) &&
               O.map("keep", R.KeepChild) && O.mapOptional("edit", Edit) &&
               O.map("features", R.WantsFeatures) && O.map("bytes", NumBytes) &&
               O.map("donor", DonorSize) && O.map("references", R.References) &&
               O.map("time_limit", R.TimeLimit);
  if (NumBytes)
    R.Bytes.emplace(*NumBytes, 0);
  R.Donor.resize(DonorSize);
  R.What = Mode(What);
  if (Edit.size() == 4)
    R.Edit = {Edit[0], Edit[1], Edit[2], Edit[3] != 0};
  return Valid && R.Count <= Request::MaxCount;
}

Request decodeRequest(StringRef Frame) {
  auto [Fields, Text] = Frame.split('\n');
  Request R = cantFail(json::parse<Request>(Fields));
  for (std::string *Part : {R.Bytes ? &*R.Bytes : nullptr, &R.Donor}) {
    if (!Part)
      continue;
    *Part = Text.take_front(Part->size());
    Text = Text.drop_front(Part->size());
  }
  R.Input.Text = Text;
  return R;
}

namespace {
struct NoteHeader {
  unsigned CaseOffset;
  NoteKind Kind;
  OracleKind Oracle;
  unsigned FirstSize, SecondSize;
};
} // namespace

std::string encodeNote(unsigned CaseOffset, NoteKind Kind, OracleKind Oracle,
                       StringRef First, StringRef Second) {
  NoteHeader Header = {CaseOffset, Kind, Oracle, unsigned(First.size()),
                       unsigned(Second.size())};
  return (bytesOf(Header) + First + Second).str();
}

static void applyNote(Outcome &O, std::vector<std::string> &Flags,
                      const NoteHeader &Header, StringRef First,
                      StringRef Second) {
  switch (Header.Kind) {
  case NoteKind::Amendment:
    O.Findings.pop_back();
    [[fallthrough]];
  case NoteKind::Finding:
    O.Findings.push_back(cantFail(json::parse<Finding>(First)));
    O.Findings.back().Evidence = asUTF8(Second);
    O.Findings.back().Flags = Flags;
    break;
  case NoteKind::Flags:
    Flags.clear();
    for (StringRef Flag : split(First, '\0'))
      Flags.emplace_back(Flag);
    break;
  case NoteKind::Warning:
    O.Warning = First;
    break;
  case NoteKind::Unsupported:
    O.Unsupported.push_back({Header.Oracle, asUTF8(First)});
    break;
  case NoteKind::Rejection:
    O.Rejection = asUTF8(First);
    O.Unsupported.clear();
    O.Passed = O.Failed = {};
    break;
  case NoteKind::Input:
    O.Input = cantFail(json::parse<Case>(First));
    O.Input.Text = Second;
    break;
  case NoteKind::Trace:
    O.Trace.emplace_back(First);
    break;
  case NoteKind::Output:
    O.Output = First;
    break;
  case NoteKind::Lines:
    O.Lines = First;
    break;
  case NoteKind::Features:
    O.Features.resize(First.size() / sizeof(Feature));
    memcpy(O.Features.data(), First.data(), First.size());
    break;
  }
}

std::optional<std::vector<Outcome>> receiveOutcomes(const Channel &From) {
  std::optional<std::string> Fixed = From.receiveFrame();
  while (Fixed == "")
    Fixed = From.receiveFrame();
  std::optional<std::string> Notes = Fixed ? From.receiveFrame() : Fixed;
  if (!Notes)
    return std::nullopt;
  std::vector<Outcome> Outcomes(Fixed->size() / sizeof(Measures));
  for (auto [I, O] : enumerate(Outcomes)) {
    Measures M;
    memcpy(&M, Fixed->data() + I * sizeof(M), sizeof(M));
    static_cast<Measures &>(O) = M;
  }
  std::vector<std::vector<std::string>> Flags(Outcomes.size());
  for (StringRef Rest = *Notes; Rest.size() >= sizeof(NoteHeader);) {
    NoteHeader Header;
    memcpy(&Header, Rest.data(), sizeof(Header));
    if (Header.CaseOffset >= Outcomes.size())
      return std::nullopt;
    Rest = Rest.drop_front(sizeof(Header));
    applyNote(Outcomes[Header.CaseOffset], Flags[Header.CaseOffset], Header,
              Rest.take_front(Header.FirstSize),
              Rest.substr(Header.FirstSize, Header.SecondSize));
    Rest = Rest.substr(Header.FirstSize + Header.SecondSize);
  }
  return Outcomes;
}

} // namespace rafuzz
