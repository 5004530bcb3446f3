#include "driver/InputFile.h"
#include "driver/InputLimits.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

namespace rafuzz {

static StringRef nameOfFlag(StringRef Flag) {
  return Flag.ltrim('-').split('=').first;
}

/// Whether LLVM could read or write a file, or start a program, because of it.
static bool isUnsafe(StringRef Flag) {
  static const Regex Names("^(o|I|stats.*|save-stats|time-.*|print-.*|pass-"
                           "remarks-(output|format)|load.*|"
                           "view-.*|dot-.*|exec-.*|split-dwarf.*|"
                           ".*-(file|filename|dir|directory|folder|output|path|"
                           "log|dump|channel-base))$");
  // LLVM expands a word that starts with @ as a response file.
  return !Flag.starts_with("-") || Names.match(nameOfFlag(Flag)) ||
         Flag.contains('/');
}

/// Whether a flag leaves the generated code alone, or is lit's.
static bool isIncidental(StringRef Flag) {
  static const Regex Names(
      "^(x|M|filetype|asm-verbose|asm-show-inst|show-mc-encoding|"
      "output-asm-variant|preserve-as-comments|binutils-version|compile-twice|"
      "disable-verify|disable-simplify-libcalls|discard-value-names|"
      "dwarf-directory|enable-new-pm|passes|p|debug(-only|-pass.*)?|"
      "verify-(machineinstrs|each|regalloc)|pass-remarks.*|pgo-kind)$");
  return Names.match(nameOfFlag(Flag)) || Flag.contains('%');
}

std::vector<std::string> removeUnsafeFlags(std::vector<std::string> &Flags) {
  std::vector<std::string> Safe, Unsafe;
  for (ArrayRef<std::string> Words = Flags; !Words.empty();) {
    std::string Flag = Words.consume_front();
    // In "-mcpu pwr9", the value is the next word.
    if (!Flag.contains('=') && !Words.empty() &&
        !Words.front().starts_with('-'))
      Flag += '=' + Words.consume_front();
    (isUnsafe(Flag) ? Unsafe : Safe).push_back(std::move(Flag));
  }
  Flags = std::move(Safe);
  return Unsafe;
}

/// The RUN commands of a lit test, with continued lines joined.
static std::vector<std::string> runCommands(StringRef Text) {
  std::vector<std::string> Commands;
  bool Continues = false;
  for (size_t At; (At = Text.find("RUN:")) != StringRef::npos;) {
    StringRef Line;
    std::tie(Line, Text) = Text.drop_front(At + 4).split('\n');
    if (!Continues)
      Commands.emplace_back();
    Line = Line.rtrim();
    Continues = Line.consume_back("\\");
    Commands.back() += Line;
  }
  return Commands;
}

/// Words is one llc command, without the program.
static std::vector<std::string> flagsAmong(ArrayRef<const char *> Words) {
  std::vector<std::string> Flags;
  while (!Words.empty()) {
    // A redirection may follow without a space.
    std::string Flag = StringRef(Words.consume_front()).split('<').first.str();
    if (Flag.size() < 2 || Flag.front() != '-')
      continue;
    // In "-mcpu pwr9", the value is the next word.
    StringRef Next = Words.empty() ? "" : Words.front();
    if (!StringRef(Flag).contains('=') && !Next.empty() &&
        (isAlnum(Next.front()) || Next.front() == '+') && !Next.contains('>') &&
        !is_contained({".ll", ".mir", ".bc"}, sys::path::extension(Next)))
      Flag += ("=" + StringRef(Words.consume_front())).str();
    if (!isIncidental(Flag) && !isUnsafe(Flag))
      Flags.push_back(Flag);
  }
  return Flags;
}

/// Sets the flags and the expected failure from the first RUN line with llc.
static bool readRunLine(StringRef Text, Case &Input) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  for (const std::string &Line : runCommands(Text)) {
    SmallVector<StringRef> Commands;
    SplitString(Line, Commands, "|&;");
    for (StringRef Command : Commands) {
      SmallVector<const char *> Words;
      cl::TokenizeGNUCommandLine(Command, Saver, Words);
      ArrayRef<const char *> Call = ArrayRef(Words).drop_until([](StringRef W) {
        return W == "llc" || W.starts_with("llc-") || W.starts_with("%llc");
      });
      if (Call.empty())
        continue;
      auto Prefix =
          to_vector_of<StringRef>(ArrayRef(Words).drop_back(Call.size()));
      Input.ExpectsCrash = is_contained(Prefix, "--crash");
      Input.ExpectsError = is_contained(Prefix, "not") && !Input.ExpectsCrash;
      Input.Flags = flagsAmong(Call.drop_front());
      return true;
    }
  }
  return false;
}

std::optional<std::vector<std::string>> flagsOfRunLine(StringRef Text) {
  Case Input;
  return readRunLine(Text, Input) ? std::optional(Input.Flags) : std::nullopt;
}

bool choosesStart(StringRef Flag) {
  return is_contained({"run-pass", "start-before", "start-after"},
                      nameOfFlag(Flag));
}

bool choosesEnd(StringRef Flag) {
  return is_contained({"run-pass", "stop-before", "stop-after"},
                      nameOfFlag(Flag));
}

/// Where to start MIR that does not say.
static std::string defaultStart(const Case &Input) {
  if (StringRef(Input.Text).contains(" PHI "))
    return "-start-before=livevars";
  return Input.Execute || any_of(Input.Flags, choosesEnd)
             ? "-start-before=greedy"
             : AllocatorOnlyFlag;
}

Expected<Case> readInputFile(StringRef Path, ArrayRef<std::string> ExtraFlags,
                             bool Execute) {
  Case Input = {.Name = Path.str(), .Execute = Execute};
  if (Error E = readInput(Path).moveInto(Input.Text))
    return E;
  StringRef Text = Input.Text;
  if (Text.trim().empty())
    return makeError("{0}: the file is empty", Path);
  if (Text.starts_with("\xFF\xFE") || Text.starts_with("\xFE\xFF"))
    return makeError("{0}: the file is UTF-16; save it as UTF-8", Path);

  if (Input.isMIR() || sys::path::extension(Path).equals_insensitive(".ll")) {
    if (!Text.contains('\n'))
      replace(Input.Text, '\r', '\n');
    if (Text.contains("\033["))
      return makeError(
          "{0}: the file has a terminal's colour codes; save it without them",
          Path);
  }
  bool IsBitcode =
      Text.starts_with("BC\xC0\xDE") || Text.starts_with("\xDE\xC0\x17\x0B");
  // IR allows a NUL in a string, but every binary format has one in its header.
  if (!IsBitcode &&
      Text.take_front(Input.isMIR() ? Text.size() : 32).contains('\0'))
    return makeError(
        "{0}: the file has a NUL byte, so it is neither IR, MIR nor bitcode",
        Path);

  readRunLine(Text, Input);
  Input.MustAllocate = !Input.ExpectsError && !Input.ExpectsCrash;
  // Without it, LLVM takes the "..." that ends a document for a key.
  if (Input.isMIR() && !Text.ends_with("\n"))
    Input.Text += '\n';
  bool Restarts = any_of(ExtraFlags, choosesStart);
  erase_if(Input.Flags, [&](StringRef Flag) {
    // Running the code takes the pipeline to its end.
    return (Restarts && choosesStart(Flag)) ||
           ((Restarts || Execute) && choosesEnd(Flag));
  });
  // The verifier oracle does this one's job, and tells input from output.
  copy_if(ExtraFlags, std::back_inserter(Input.Flags), [](StringRef Flag) {
    return nameOfFlag(Flag) != "verify-machineinstrs";
  });
  if (Input.isMIR() && none_of(Input.Flags, choosesStart))
    Input.Flags.push_back(defaultStart(Input));
  return Input;
}

Expected<std::vector<std::string>> listInputFiles(ArrayRef<std::string> Paths) {
  std::vector<std::string> Files;
  for (const std::string &Path : Paths) {
    if (!sys::fs::is_directory(Path)) {
      Files.push_back(Path);
      continue;
    }
    auto Below = findFiles(Path, {".ll", ".bc", ".mir"});
    if (!Below)
      return Below;
    if (Below->empty())
      return makeError("{0} holds no .ll, .bc or .mir file", Path);
    append_range(Files, *Below);
  }
  return Files;
}

} // namespace rafuzz
