#include "driver/Summary.h"
#include "driver/commands/Commands.h"
#include "driver/commands/Options.h"
#include "driver/gate/Report.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"

namespace rafuzz {

constexpr double DefaultSeconds = 120, DefaultSecondsInDoubt = 300;

static cl::opt<std::string> PatchFile("patch", cl::Required,
                                      cl::value_desc("FILE"),
                                      cl::desc("The unified diff to judge"),
                                      cl::sub(options::Gate),
                                      cl::cat(options::Category));

static cl::opt<bool>
    NFC("nfc", cl::desc("No functional change: fail if any output changes"),
        cl::sub(options::Gate), cl::cat(options::Category));

static cl::opt<std::string>
    MarkdownFile("markdown", cl::value_desc("FILE"),
                 cl::desc("Also write the report for a pull request"),
                 cl::sub(options::Gate), cl::cat(options::Category));

static cl::opt<std::string>
    JUnitFile("junit", cl::value_desc("FILE"),
              cl::desc("Also write the report as JUnit XML"),
              cl::sub(options::Gate), cl::cat(options::Category));

static Error writeReports(const Review &R) {
  for (auto [File, Format] :
       {std::pair(&MarkdownFile, &asMarkdown), std::pair(&JUnitFile, &asJUnit)})
    if (!File->empty())
      if (Error E = writeFile(*File, Format(R)))
        return E;
  return Error::success();
}

Expected<ExitStatus> runGate() {
  Expected<double> Seconds = options::timeLimit(DefaultSeconds);
  if (!Seconds)
    return Seconds.takeError();
  if (sys::fs::equivalent(PatchFile, MarkdownFile) ||
      sys::fs::equivalent(PatchFile, JUnitFile))
    return makeError("a report would replace the patch");
  // An older report must not outlive a run that is killed, and a file that
  // cannot be written must not come to light only at the end.
  Review R = {.Patch = PatchFile, .Reason = "The run did not finish."};
  if (Error E = writeReports(R))
    return E;

  if (Error E =
          reviewPatch({PatchFile, NFC, options::Generators, options::Targets,
                       options::Seed, *Seconds,
                       cantFail(options::timeLimit(DefaultSecondsInDoubt)),
                       options::caseLimit(), options::jobs(), options::Out})
              .moveInto(R))
    R.Reason = toString(std::move(E));
  if (options::JSON)
    printJSON(asJSON(R));
  else if (R.Is != Verdict::Error)
    outs() << asTerminalText(R);
  if (Error E = writeReports(R))
    return E;
  if (R.Is == Verdict::Error)
    return createStringError(R.Reason);
  return R.Is == Verdict::Pass   ? ExitStatus::NothingNew
         : R.Is == Verdict::Fail ? ExitStatus::Found
                                 : ExitStatus::Trouble;
}

} // namespace rafuzz
