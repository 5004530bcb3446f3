#include "driver/Summary.h"
#include "driver/Table.h"
#include "driver/campaign/CPUTime.h"
#include "driver/campaign/CauseResolver.h"
#include "driver/commands/Commands.h"
#include "driver/commands/NamedInput.h"
#include "driver/commands/Options.h"
#include "oracles/differential/Differential.h"
#include "support/Text.h"

namespace rafuzz {

static cl::list<std::string> Paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("FINDING..."),
                                   cl::sub(options::Replay));

/// A crash or a loop is gone if any function comes through, checked or not.
static bool hasPassed(const Outcome &O, OracleKind Oracle) {
  if (Oracle == OracleKind::Crash || Oracle == OracleKind::Termination)
    return O.Completed && (O.Events[Event::Function] || !O.Unsupported.empty());
  return O.Passed[Oracle];
}

/// Returns whether the saved finding came back.
static Expected<bool> replay(const std::string &Folder, Tally &Sum) {
  Expected<NamedInput> Named = NamedInput::load(Folder);
  if (!Named)
    return Named.takeError();
  const FindingFolder &F = Named->Saved;
  Expected<Subjects> Of = Named->buildSubjects();
  if (!Of)
    return Of.takeError();
  Expected<Judge> J = Judge::start(*Of);
  if (!J)
    return J.takeError();
  Expected<Outcome> O = J->examine(F.Input, needsRepeating(F.What));
  if (!O)
    return O.takeError();
  if (!O->Rejection.empty())
    return makeError("{0}: {1}", Folder, O->Rejection);

  if (Error E = checkExecuted(F.What, *O))
    return createFileError(Folder, std::move(E));

  bool Reproduced = findRecurrence(F.What, *O, !Of->LLC.empty());
  // Status 0 reads as "fixed", so the oracle must have passed the input.
  if (O->Findings.empty() && !hasPassed(*O, F.What.Oracle))
    return makeError("{0}: the finding cannot be tried: the {1} oracle gives "
                     "no verdict on {2}",
                     Folder, oracleName(F.What.Oracle), Of->Subject.Name);

  Expected<ArrayRef<KnownBug>> Bugs = getKnownBugs();
  if (Error E =
          Bugs ? CauseResolver(*J, *Bugs, options::jobs()).resolve(F.Input, *O)
               : Bugs.takeError())
    return E;
  for (FindingGroup *G : Sum.add({.Input = F.Input}, 0, {*O, std::nullopt}))
    if (G->Path.empty())
      G->Path = Folder;

  if (!options::JSON) {
    outs() << forTerminal(formatv("{0}: {1} on {2}\n", Folder,
                                  Reproduced ? "reproduced" : "NOT reproduced",
                                  Of->Subject.Name)
                              .str());
    for (const Finding &Seen : O->Findings)
      outs() << forTerminal(formatv("\n{0}: {1}{2}\n{3}\n\n",
                                    oracleName(Seen.Oracle), Seen.Signature,
                                    Seen.Status == CauseStatus::Known
                                        ? "\ncause: crashes/" + Seen.Cause
                                        : "",
                                    StringRef(Seen.Evidence).rtrim())
                                .str());
  }
  return Reproduced;
}

Expected<ExitStatus> runReplay() {
  Tally Sum;
  double CPUBefore = cpuSeconds();
  json::Array Replays;
  Error Problems = Error::success();
  auto Note = [&](Error E) {
    Problems = joinErrors(std::move(Problems), std::move(E));
  };
  for (const std::string &Path : Paths) {
    Expected<std::vector<std::string>> Folders = findFindingFolders(Path);
    if (!Folders || Folders->empty()) {
      Note(Folders ? makeError("{0} holds no finding", Path)
                   : Folders.takeError());
      continue;
    }
    for (const std::string &Folder : *Folders) {
      if (Expected<bool> Reproduced = replay(Folder, Sum))
        Replays.push_back(json::Object{{"path", asUTF8(Folder)},
                                       {"reproduced", *Reproduced}});
      else
        Note(Reproduced.takeError());
    }
  }
  Sum.CPUSeconds = cpuSeconds() - CPUBefore;
  if (options::JSON) {
    json::Object Result = summaryAsJSON(Sum);
    Result["replays"] = std::move(Replays);
    printJSON(std::move(Result));
  }
  if (Problems)
    return Problems;
  return Sum.findings().empty() ? ExitStatus::NothingNew : ExitStatus::Found;
}

} // namespace rafuzz
