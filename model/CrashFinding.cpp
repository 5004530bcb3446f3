#include "model/CrashFinding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <csignal>

namespace rafuzz {

StringRef getAssertionText(StringRef Condition) {
  size_t Start = Condition.find("&& \"");
  return Start == StringRef::npos ? Condition : Condition.substr(Start + 3);
}

std::string normalizeErrorMessage(StringRef Message) {
  auto IsInWord = [](char C) { return isAlnum(C) || C == '_'; };
  std::string Result;
  for (StringRef Rest = Message.split('\n').first; !Rest.empty();) {
    StringRef Word = Rest.take_while(IsInWord);
    if (Word.empty())
      Word = Rest.take_front();
    Rest = Rest.drop_front(Word.size());
    // "t12" and "VSRp32" vary. "v4i32" and "MIPS32R2" are names.
    StringRef Stem = Word.rtrim("0123456789");
    if (Word.starts_with("0x"))
      Result += "ADDRESS";
    else if (Stem != Word && none_of(Stem, isDigit))
      Result += Stem.str() + 'N';
    else
      Result += Word;
  }
  return Result.substr(0, 120);
}

bool describesUnsupportedInput(StringRef Message) {
  static const Regex Words(
      "unsupported|(not|n't|only) (yet |currently )?support",
      Regex::IgnoreCase);
  return Words.match(Message.split('\n').first);
}

bool isFaultSignal(int Number) {
  return is_contained(
      {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS}, Number);
}

Finding createTimeLimitFinding(const Twine &Evidence, StringRef Pass) {
  return Finding::create(FindingKind::TimeLimit, "the time limit is reached",
                         Evidence, Pass);
}

Finding createCrashFinding(FindingKind Kind, StringRef Detail, StringRef File,
                           StringRef Pass, const Twine &Evidence) {
  std::string Signature = Detail.str();
  if (Kind == FindingKind::Assertion)
    Signature = "assertion " + Signature;
  else if (Kind == FindingKind::Unreachable)
    Signature = "unreachable \"" + Signature + '"';
  else if (Kind == FindingKind::FatalError)
    Signature = "fatal error \"" + Signature + '"';
  else if (Kind == FindingKind::Diagnostic)
    Signature = "error \"" + Signature + '"';

  StringRef FileName = sys::path::filename(File);
  if (!FileName.empty())
    Signature += (" at " + FileName).str();
  if (!Pass.empty())
    Signature += (", in " + Pass).str();
  Finding F = Finding::create(Kind, Signature, Evidence, Pass);
  F.Detail = Detail;
  F.SourceFile = FileName;
  return F;
}

} // namespace rafuzz
