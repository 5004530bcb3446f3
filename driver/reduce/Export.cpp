#include "driver/reduce/Export.h"
#include "driver/Interrupts.h"
#include "driver/Table.h"
#include "driver/reduce/MIRText.h"
#include "driver/variants/Build.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace rafuzz {

/// lit finds these anywhere in a test, not only in comments.
constexpr StringLiteral LitKeywords[] = {
    "RUN:",    "REQUIRES:",      "UNSUPPORTED:", "XFAIL:",
    "DEFINE:", "ALLOW_RETRIES:", "END."};

/// Whether llc shows such a finding by itself, without FileCheck.
static bool llcComplains(OracleKind Oracle) {
  return is_contained({OracleKind::Crash, OracleKind::Verifier,
                       OracleKind::Termination, OracleKind::Exhaustion},
                      Oracle);
}

/// The verifier would stop llc before it got to another finding.
static bool needsVerifier(const Reduced &R) {
  return R.What.Oracle == OracleKind::Verifier ||
         (!R.Result.Failed[OracleKind::Verifier] && !R.Input.Execute);
}

/// The instructions of MIR or assembly, without what varies from run to run.
static std::vector<std::string> codeLines(StringRef Output) {
  std::string Code = Output.str();
  if (Output.starts_with("---")) {
    Code.clear();
    for (const MIRText::Function &F : MIRText::parse(Output).Functions)
      Code += StringRef(F.back().Text).split('\n').second;
  }
  replace(Code, '\r', '\n');
  std::vector<std::string> Lines;
  for (StringRef Line : split(Code, '\n'))
    if (Line = Line.trim();
        !Line.empty() && !StringRef(".#;/@").contains(Line.front()))
      Lines.emplace_back(Line);
  return Lines;
}

static std::string whatLLCDoes(const Outcome &O, const Reduced &R,
                               bool SameCode) {
  if (!O.Rejection.empty())
    return "rejects the input";
  for (const Finding &F : O.Findings) {
    switch (F.Oracle) {
    case OracleKind::Termination:
      return "loops";
    case OracleKind::Verifier:
      return "fails the machine verifier";
    case OracleKind::Crash:
      return "crashes";
    default:
      break;
    }
  }
  if (O.AllocationFailed)
    return "runs out of registers";
  bool WrongCode =
      is_contained({OracleKind::Checker, OracleKind::Execution}, R.What.Oracle);
  if (!WrongCode || !SameCode)
    return "shows nothing";
  // These two emit no code, so only a later pass can turn them into harm.
  return is_contained(
             {FindingKind::ImplicitDefClobber, FindingKind::KillClobber},
             R.What.Kind)
             ? "writes the same faulty MIR"
             : "miscompiles";
}

/// A control character could end a comment or a RUN line.
static std::string replaceControlCharacters(StringRef Text) {
  std::string Line = Text.str();
  std::ranges::replace_if(
      Line, [](unsigned char C) { return C < ' ' && C != '\t'; }, ' ');
  return Line;
}

/// The file is for lit, so no text of ours may look like one of its commands.
static std::string asComment(StringRef Text, StringRef Mark) {
  std::string Lines;
  for (StringRef Line : split(Text.rtrim(), '\n')) {
    std::string Safe = replaceControlCharacters(Line);
    for (StringRef Keyword : LitKeywords)
      Safe = join(split(Safe, Keyword), Keyword.lower());
    Lines += StringRef((Mark + " " + Safe).str()).rtrim().str() + "\n";
  }
  return Lines;
}

static std::string llcCommand(const Reduced &R) {
  return "llc " + join(map_range(R.Input.Flags, shellQuote), " ") +
         (needsVerifier(R) ? " -verify-machineinstrs" : "");
}

/// A FileCheck prefix that does not occur in Text.
static std::string chooseCheckPrefix(StringRef Text) {
  return Text.contains("CHECK") ? "CHECK" + digest(Text).substr(0, 8) : "CHECK";
}

static std::string litTest(const Reduced &R, const Outcome &Expected,
                           const Export &E, bool MayNotTerminate) {
  StringRef Mark = R.Input.isMIR() ? "#" : ";";
  bool Pins = !llcComplains(R.What.Oracle) && Expected.Completed;
  std::string Command =
      replaceControlCharacters(join(split(llcCommand(R), '%'), "%%"));
  std::string Body = asComment(
      (oracleName(R.What.Oracle) + ": " + R.What.Signature).str(), Mark);
  if (!E.Reproducible)
    Body += asComment(E.IsReplayed ? "A fresh llc does not reproduce this."
                                   : "This was not replayed in a fresh llc.",
                      Mark);
  std::string FileCheck;
  if (Pins) {
    Body += asComment("FIXME: The checks pin the faulty allocation.\n" +
                          R.What.Evidence,
                      Mark);
    std::string Prefix = chooseCheckPrefix(Body + R.Input.Text);
    FileCheck = " | FileCheck %s";
    if (Prefix != "CHECK")
      FileCheck += " --check-prefix=" + Prefix;
    for (const std::string &Line : codeLines(Expected.Output))
      Body += formatv("{0} {1}{2}: {3}\n", Mark, Prefix,
                      StringRef(Line).contains("[[") ||
                              StringRef(Line).contains("{{")
                          ? "{LITERAL}"
                          : "",
                      Line);
  }
  Body += R.Input.Text;

  // `not` comes second, or it would take a timeout for the expected failure.
  std::string Header = formatv("{0} RUN: {1}{2}{3} -o - %s{4}\n", Mark,
                               MayNotTerminate ? "timeout 60 " : "",
                               Pins && Expected.AllocationFailed ? "not " : "",
                               Command, FileCheck);
  if (R.What.Oracle == OracleKind::Crash)
    Header += (Mark + " REQUIRES: asserts\n").str();
  // Names and strings of the input may contain keywords. lit stops at END.
  if (any_of(LitKeywords,
             [&](StringRef Keyword) { return Body.contains(Keyword); }))
    Header += (Mark + " END.\n").str();
  return Header + Body;
}

static StringRef kindOfFault(OracleKind Oracle) {
  switch (Oracle) {
  case OracleKind::Checker:
  case OracleKind::Execution:
    return "Wrong code";
  case OracleKind::Verifier:
    return "Verifier error";
  case OracleKind::Crash:
    return "Crash";
  case OracleKind::Termination:
    return "Hang";
  case OracleKind::Exhaustion:
    return "Needless failure";
  case OracleKind::Quality:
    return "Costlier code";
  case OracleKind::Differential:
    return "Changed output";
  default:
    return "Broken invariant";
  }
}

/// A signature can quote the input, so Markdown must take it for code.
static std::string titleOf(const Finding &F) {
  std::string Words = F.Signature;
  std::replace_if(
      Words.begin(), Words.end(),
      [](char C) { return C == '`' || !isPrint(C); }, ' ');
  return formatv("{0}: `{1}`", kindOfFault(F.Oracle), Words);
}

/// As LLVM's issue tracker names the component.
static StringRef getPassLabel(const Finding &F) {
  if (F.Pass == "greedy")
    return "RegAllocGreedy";
  return F.Pass.empty() ||
                 !all_of(F.Pass, [](char C) { return isAlnum(C) || C == '-'; })
             ? "CodeGen"
             : StringRef(F.Pass);
}

static std::string draft(const Export &E, const Reduced &R, StringRef Variant) {
  return formatv(
      "# [{0}] {1}\n\n"
      "Drafted by rafuzz. A person must review it before it is sent.\n\n"
      "## Reproducer\n\nOn LLVM {2} with assertions, in this variant:\n\n{3}\n"
      "A fresh llc of it {4}. The release llc {5}.\n\n{6}\n## Evidence\n\n{7}",
      getPassLabel(R.What), titleOf(R.What), paths::LLVMVersion,
      fenced(Variant),
      E.Reproducible ? "reproduces the finding"
      : E.IsReplayed ? "does NOT reproduce the finding"
                     : "was not run",
      E.Release, fenced(E.Folder.Input.Text), fenced(R.What.Evidence));
}

/// Fills Ours from the subject, Replayed from a fresh llc of it, and Released
/// from the release llc.
static Error replayTest(Judge &J, const Reduced &R, unsigned Jobs,
                        Outcome &Ours, Outcome &Replayed, Outcome &Released) {
  const Subjects &Of = J.subjects();
  Expected<std::string> Fresh =
      Of.LLC.empty() ? buildProgram(Of.Subject, Program::LLC, Jobs) : Of.LLC;
  if (!Fresh)
    return Fresh.takeError();
  Case Input = R.Input;
  Input.Execute = false;
  if (!needsVerifier(R))
    Input.Flags.emplace_back(NoVerifierFlag);
  // The reducer has confirmed the timeout, and the subject gives no output.
  double TimeLimit = R.What.Kind == FindingKind::TimeLimit ? 1 : 0;
  for (const auto &[Result, LLC] :
       {std::pair(&Ours, std::string()), std::pair(&Replayed, *Fresh),
        std::pair(&Released, paths::LLVMTools + std::string("/llc"))})
    if (Error E = J.runOnSubject({.What = Mode::Explain,
                                  .Input = Input,
                                  .LLC = LLC,
                                  .TimeLimit = TimeLimit})
                      .moveInto(*Result))
      return E;
  return Error::success();
}

Expected<Export> Export::make(Judge &J, const Reduced &R, unsigned Jobs) {
  const Subjects &Of = J.subjects();
  Export E;
  // An executed case's output is an object file, which CHECK lines cannot pin.
  Outcome Ours = R.Input.Execute ? Outcome() : R.Result, Replayed, Released;
  if (Error Failure = replayTest(J, R, Jobs, Ours, Replayed, Released)) {
    // Ctrl-C also reaches the build, which then fails with an error of its own.
    if (!wasInterrupted())
      return Failure;
    consumeError(std::move(Failure));
    E.IsReplayed = false;
  }

  auto SameCode = [&](const Outcome &O) {
    return Ours.Completed && O.Completed &&
           codeLines(O.Output) == codeLines(Ours.Output);
  };
  // An invariant can break on the way to a crash, which is then all llc shows.
  OracleKind Visible = llcComplains(R.What.Oracle) || Ours.Findings.empty()
                           ? R.What.Oracle
                           : Ours.Findings.back().Oracle;
  E.Reproducible =
      llcComplains(Visible) ? Replayed.Failed[Visible] : SameCode(Replayed);
  E.Reproducible &= E.IsReplayed;
  E.Release = E.IsReplayed ? whatLLCDoes(Released, R, SameCode(Released))
                           : "was not run";
  bool MayNotTerminate = !E.IsReplayed ||
                         R.Result.Failed[OracleKind::Termination] ||
                         Replayed.Failed[OracleKind::Termination] ||
                         Released.Failed[OracleKind::Termination];
  E.Folder = {R.What, R.Input};
  E.Folder.Input.Text = litTest(R, Ours, E, MayNotTerminate);
  E.Folder.Draft = draft(E, R, Of.LLC.empty() ? Of.Subject.Name : Of.LLC);
  return E;
}

/// The last line of a draft's file, by which an edit is detected.
static std::string formatChecksumLine(StringRef Draft) {
  return "<!-- rafuzz checksum " + digest(Draft) + " -->\n";
}

static bool isUneditedDraft(StringRef Path) {
  std::string Text = expectedToOptional(readFile(Path)).value_or("");
  StringRef Draft = StringRef(Text).drop_back(
      std::min(Text.size(), formatChecksumLine("").size()));
  return Text == Draft.str() + formatChecksumLine(Draft);
}

Error Export::write(StringRef TestPath) const {
  if (Error E = writeFile(TestPath, Folder.Input.Text))
    return E;
  SmallString<128> DraftPath(TestPath);
  sys::path::replace_extension(DraftPath, "md");
  while (sys::fs::exists(DraftPath) && !isUneditedDraft(DraftPath)) {
    std::string KeptPath(DraftPath);
    sys::path::replace_extension(DraftPath, "draft.md");
    warn("keeping " + KeptPath + ", which is not an unedited draft; using " +
         DraftPath);
  }
  std::string Draft = Folder.Draft + "\n";
  return writeFile(DraftPath, Draft + formatChecksumLine(Draft));
}

} // namespace rafuzz
