#include "driver/InputFile.h"
#include "driver/Summary.h"
#include "driver/Table.h"
#include "driver/campaign/FileCases.h"
#include "driver/commands/Commands.h"
#include "driver/commands/Options.h"
#include "model/TargetSpec.h"
#include "support/Text.h"

namespace rafuzz {

static cl::list<std::string> Paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("PATH... [-- llc flags]"),
                                   cl::sub(options::Check));

static Expected<std::vector<std::string>> extraFlags() {
  std::vector<std::string> Flags;
  if (options::Targets.size() > 1)
    return makeError("check takes one --target");
  for (const std::string &Name : options::Targets) {
    const TargetSpec *Spec = findTarget(Name);
    if (!Spec)
      return makeError("there is no target '{0}'; for another, give -- "
                       "-mtriple=TRIPLE",
                       Name);
    Flags.push_back(("-mtriple=" + Spec->Triple).str());
  }
  append_range(Flags, options::LLCFlags);
  return Flags;
}

static json::Array
convertMessagesToJSON(const std::map<std::string, std::string> &ByFile) {
  json::Array List;
  for (const auto &[File, Message] : ByFile)
    List.push_back(
        json::Object{{"file", asUTF8(File)}, {"message", asUTF8(Message)}});
  return List;
}

Expected<ExitStatus> runCheck() {
  Expected<std::vector<std::string>> Flags = extraFlags();
  if (!Flags)
    return Flags.takeError();
  Expected<std::vector<std::string>> Files = listInputFiles(Paths);
  if (!Files)
    return Files.takeError();
  Expected<Subjects> Of = options::buildSubjects("");
  if (!Of)
    return Of.takeError();

  std::map<std::string, std::string> Errors;
  std::map<std::string, std::string> Warnings;
  auto Cases = std::make_shared<FileCases>(
      *Files,
      [&](StringRef File, const Catalogue &) -> Expected<Request> {
        Request R;
        if (Error E =
                readInputFile(File, *Flags, options::Execute).moveInto(R.Input))
          return E;
        return R;
      },
      [&](StringRef File, StringRef Message) { Errors[File.str()] = Message; });
  Campaign Plan = {.Of = *Of,
                   .Jobs = std::min<unsigned>(options::jobs(), Files->size()),
                   .Out = options::Out,
                   .Source = Cases};
  Plan.OnTrial = [&](const Request &R, const Trial &T) {
    StringRef Message = T.Subject.Rejection, File = R.Input.Name;
    if (!T.Subject.Warning.empty())
      Warnings[File.str()] = T.Subject.Warning;
    if (!Message.empty())
      Errors[File.str()] = Message.starts_with(File)
                               ? Message.str()
                               : (File + ": " + Message).str();
  };
  Expected<Tally> Sum = Plan.run();
  if (!Sum)
    return Sum.takeError();

  for (const auto &[File, Message] : Warnings)
    warn("warning: " + Twine(File) + ": " + Message);
  for (const auto &[File, Message] : Errors)
    errs() << forTerminal(Message) << '\n';
  if (options::JSON) {
    json::Object Result = summaryAsJSON(*Sum);
    Result["errors"] = convertMessagesToJSON(Errors);
    Result["warnings"] = convertMessagesToJSON(Warnings);
    printJSON(std::move(Result));
  } else {
    printSummary(outs(), *Sum);
    if (!Errors.empty())
      outs() << formatv("{0} of {1} files could not be judged.\n",
                        Errors.size(), Files->size());
  }
  if (Error E = Cases->checkFinished())
    return E;
  if (!Errors.empty())
    return ExitStatus::Trouble;
  if (Error E = Sum->requireCheckedCode())
    return E;
  if (options::Execute && !Sum->Executed && Sum->findings().empty())
    return makeError("--execute ran no program; the summary has the reason");
  return Sum->findings().empty() ? ExitStatus::NothingNew : ExitStatus::Found;
}

} // namespace rafuzz
