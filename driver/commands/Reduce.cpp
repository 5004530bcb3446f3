#include "driver/Interrupts.h"
#include "driver/Summary.h"
#include "driver/Table.h"
#include "driver/commands/Commands.h"
#include "driver/commands/NamedInput.h"
#include "driver/commands/Options.h"
#include "driver/reduce/Export.h"
#include "driver/variants/Build.h"
#include "support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace rafuzz {

static cl::opt<std::string> Path(cl::Positional, cl::Required,
                                 cl::desc("FINDING|FILE [-- llc flags]"),
                                 cl::sub(options::Reduce));

static cl::opt<std::string>
    Output("o", cl::Required, cl::value_desc("FILE"),
           cl::desc("The lit test to write; the draft report goes beside it"),
           cl::sub(options::Reduce), cl::cat(options::Category));

/// A plain file is reduced for the first finding that it has.
static Error chooseFinding(Judge &J, FindingFolder &F) {
  Expected<Outcome> O = J.examine(F.Input);
  if (!O)
    return O.takeError();
  if (!O->Rejection.empty())
    return createStringError(O->Rejection);
  if (O->Findings.empty())
    return makeError("{0} has no finding to keep", F.Input.Name);
  F.What = O->Findings.front();
  return Error::success();
}

/// llc tells MIR by its extension, and the language may have changed. A name
/// that the user did not give must not replace anything.
static std::string testPathFor(const Case &Reduced) {
  SmallString<128> Test(Output);
  if (StringRef Extension = Reduced.isMIR() ? ".mir" : ".ll";
      !Test.ends_with(Extension)) {
    sys::path::replace_extension(Test, Extension);
    while (sys::fs::exists(Test))
      sys::path::replace_extension(Test, "reduced" +
                                             sys::path::extension(Test).str());
  }
  return Test.str().str();
}

/// Refuses an -o that would replace the input, or a file of any finding.
static Error checkOutputPath(const Case &Input) {
  if (sys::fs::equivalent(Output, Path) ||
      sys::fs::equivalent(Output, Input.Name))
    return makeError("-o names the input itself");
  SmallString<128> ManifestPath(Output);
  sys::path::remove_filename(ManifestPath);
  sys::path::append(ManifestPath, "finding.json");
  if (sys::fs::exists(Output) && sys::fs::exists(ManifestPath))
    return makeError("-o names {0}, which is a file of a finding",
                     Output.getValue());
  return Error::success();
}

Expected<ExitStatus> runReduce() {
  Expected<double> Seconds = options::timeLimit(/*Default=*/0);
  if (!Seconds)
    return Seconds.takeError();
  Expected<NamedInput> Named = NamedInput::load(Path);
  if (!Named)
    return Named.takeError();
  if (Error E = checkOutputPath(Named->Saved.Input))
    return E;
  Expected<Subjects> Of = Named->buildSubjects();
  if (!Of)
    return Of.takeError();
  Expected<Judge> J = Judge::start(*Of);
  if (!J)
    return J.takeError();
  FindingFolder &F = Named->Saved;
  if (Named->Folder.empty())
    if (Error E = chooseFinding(*J, F))
      return E;

  // Build llc while a signal still ends the process: a build is not
  // cancellable.
  if (Of->LLC.empty())
    if (Error E = buildProgram(Of->Subject, Program::LLC, options::jobs())
                      .takeError())
      return E;
  catchInterrupts();
  Expected<Reduced> R = reduce(*J, F.Input, F.What, {.Seconds = *Seconds});
  if (!R)
    return R.takeError();
  Expected<Export> Exported = Export::make(*J, *R, options::jobs());
  if (!Exported)
    return Exported.takeError();
  std::string Test = testPathFor(R->Input);
  if (Error E = Exported->write(Test))
    return E;

  size_t Before = count(F.Input.Text, '\n'),
         After = count(Exported->Folder.Input.Text, '\n');
  json::Object Result{{"oracle", oracleName(R->What.Oracle)},
                      {"signature", R->What.Signature},
                      {"path", asUTF8(Test)},
                      {"lines_before", Before},
                      {"lines", After},
                      {"cases", R->Attempts},
                      {"finished", R->IsFinished},
                      {"reproducible", Exported->Reproducible},
                      {"release", Exported->Release}};
  if (options::Out.getNumOccurrences()) {
    Expected<SavedFinding> Saved = Exported->Folder.save(options::Out, *Of);
    if (!Saved)
      return Saved.takeError();
    Result["finding"] = asUTF8(Saved->Path);
  }
  if (!R->IsFinished)
    warn("stopped early, with the smallest test so far");
  if (options::JSON)
    printJSON(std::move(Result));
  else
    outs() << forTerminal(
        formatv("{0}: {1}\n{2} lines to {3} in {4} attempts: {5}\n"
                "A fresh llc {6}. The release llc {7}.\n",
                oracleName(R->What.Oracle), R->What.Signature, Before, After,
                R->Attempts, Test,
                Exported->Reproducible ? "reproduces it"
                : Exported->IsReplayed ? "does NOT reproduce it"
                                       : "was not run",
                Exported->Release)
            .str());
  return ExitStatus::NothingNew;
}

} // namespace rafuzz
