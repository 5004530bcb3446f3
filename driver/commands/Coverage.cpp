#include "driver/Summary.h"
#include "driver/Table.h"
#include "driver/campaign/Replaying.h"
#include "driver/commands/Commands.h"
#include "driver/commands/Options.h"
#include "driver/coverage/DebugLines.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "support/Subprocess.h"
#include "support/Text.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace rafuzz {

static cl::list<std::string> Paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("PATH..."),
                                   cl::sub(options::Coverage));

namespace {

/// Debug output does not count.
struct FileCoverage {
  std::string Name;
  unsigned Lines = 0;
  std::vector<unsigned> Missed = {};
  unsigned covered() const { return Lines - Missed.size(); }
};

} // namespace

static Expected<std::vector<FileCoverage>> readLcov(StringRef Text) {
  std::vector<FileCoverage> Files;
  BitVector IsDebug;
  for (StringRef Line : split(Text, '\n')) {
    unsigned Number;
    if (Line.consume_front("SF:")) {
      Expected<std::string> Source = readFile(Line);
      if (!Source)
        return Source.takeError();
      IsDebug = findDebugLines(*Source);
      Files.push_back({sys::path::filename(Line).str()});
    } else if (Line.consume_front("DA:") && !Line.consumeInteger(10, Number) &&
               !IsDebug[Number]) {
      ++Files.back().Lines;
      if (Line == ",0")
        Files.back().Missed.push_back(Number);
    }
  }
  return Files;
}

/// Writes llvm-cov's pages into Pages.
static Expected<std::vector<FileCoverage>>
readProfiles(StringRef Program, const std::string &Scratch,
             const std::string &Pages) {
  std::string Profile = Scratch + "/all.profdata";
  std::string Profdata = paths::CompilerTools + std::string("/llvm-profdata"),
              Cov = paths::CompilerTools + std::string("/llvm-cov");
  if (Error E =
          runChecked({Profdata, "merge", Scratch + "/raw", "-o", Profile}))
    return E;
  // The variant's folder holds its allocator, and the headers lie elsewhere.
  std::string Folder = sys::path::parent_path(Program).str();
  auto Run = [&](StringRef Verb, std::initializer_list<StringRef> More) {
    std::string Relative = "-compilation-dir=" + Folder,
                Sources = Folder + "/llvm/lib";
    SmallVector<StringRef> Command = {
        Cov, Verb, Program, "-instr-profile", Profile, Relative, Sources};
    Command.append(More);
    return runCommand(Command);
  };
  Expected<CommandResult> Shown =
      Run("show",
          {"-format=html", "-show-instantiations=false", "-output-dir", Pages});
  if (!Shown)
    return Shown.takeError();
  Expected<CommandResult> Lcov = Run("export", {"-format=lcov"});
  if (!Lcov)
    return Lcov.takeError();
  if (Shown->Status || Lcov->Status)
    return makeError("llvm-cov fails: {0}{1}", Shown->Errors, Lcov->Errors);
  return readLcov(Lcov->Output);
}

Expected<ExitStatus> runCoverage() {
  Expected<Variant> V = Variant::resolve(options::VariantSpec);
  if (!V)
    return V.takeError();
  if (Error E = listCorpusFiles(Paths).takeError())
    return E;
  V->Instrumented = Instrumentation::Lines;
  Expected<Subjects> Of = Subjects::build(*V, std::nullopt, options::jobs());
  if (!Of)
    return Of.takeError();

  SmallString<64> Scratch;
  if (std::error_code EC = sys::fs::createUniqueDirectory("rafuzz", Scratch))
    return makeError("cannot make a temporary folder: {0}", EC.message());
  scope_exit Tidy([&] { (void)sys::fs::remove_directories(Scratch); });
  Of->Environment = {
      ("LLVM_PROFILE_FILE=" + Scratch + "/raw/%c%p.profraw").str()};
  Expected<Tally> Sum = replayCorpus(*Of, Paths, options::jobs());
  if (!Sum)
    return Sum.takeError();
  std::string Pages = options::Out + "/coverage";
  auto Files = readProfiles(Of->SubjectProgram, Scratch.str().str(), Pages);
  if (!Files)
    return Files.takeError();

  Table Rows = {"lrrr", {{"file", "lines", "covered", ""}}};
  json::Array List;
  for (const FileCoverage &F : *Files) {
    Rows.Rows.push_back(
        {F.Name, formatCount(F.Lines), formatCount(F.covered()),
         formatv("{0:p1}", F.covered() / std::max(1.0, 1.0 * F.Lines))});
    List.push_back(json::Object{{"file", F.Name},
                                {"lines", F.Lines},
                                {"covered", F.covered()},
                                {"missed", F.Missed}});
  }
  if (options::JSON) {
    printJSON(json::Object{{"cases", Sum->Cases},
                           {"files", std::move(List)},
                           {"path", asUTF8(Pages + "/index.html")}});
  } else {
    Rows.print(outs());
    outs() << formatv("\nLines outside debug output, from {0:n} cases. Line by "
                      "line: {1}/index.html\n",
                      Sum->Cases, forTerminal(Pages));
  }
  return ExitStatus::NothingNew;
}

} // namespace rafuzz
