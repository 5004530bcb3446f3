#include "driver/InputLimits.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace rafuzz {

constexpr uint64_t MaxMegabytes = 128;
constexpr unsigned MaxNesting = 1000;

/// Strings and comments do not count. Both end with their line.
static bool nestsTooDeeply(StringRef Text, bool HasEscapes) {
  unsigned Depth = 0;
  for (StringRef Line : split(Text, '\n')) {
    if (Line.ltrim().starts_with("#"))
      continue;
    bool InString = false, Escaped = false;
    for (char C : Line) {
      if (std::exchange(Escaped, !Escaped && HasEscapes && C == '\\'))
        continue;
      InString ^= C == '"';
      if (InString)
        continue;
      if (C == ';')
        break;
      Depth += C == '(' || C == '[' || C == '{' || C == '<';
      Depth -= Depth && (C == ')' || C == ']' || C == '}' || C == '>');
      if (Depth > MaxNesting)
        return true;
    }
  }
  return false;
}

Expected<std::string> readWithSizeLimit(StringRef Path) {
  constexpr uint64_t MaxBytes = MaxMegabytes << 20;
  sys::fs::file_status Status;
  if (std::error_code EC = sys::fs::status(Path, Status))
    return createFileError(Path, EC);
  // A device may never end.
  if (Status.type() == sys::fs::file_type::character_file)
    return makeError("{0}: a device, and not a file", Path);
  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return createFileError(Path, File.takeError());
  scope_exit Close([&] { (void)sys::fs::closeFile(*File); });
  // The size of a pipe is known only at its end.
  std::string Text;
  std::array<char, 1 << 16> Chunk;
  while (std::max<uint64_t>(Status.getSize(), Text.size()) <= MaxBytes) {
    Expected<size_t> Count = sys::fs::readNativeFile(*File, Chunk);
    if (!Count)
      return createFileError(Path, Count.takeError());
    if (!*Count)
      return Text;
    Text.append(Chunk.data(), *Count);
  }
  return makeError("{0}: the file is larger than the limit of {1} MB", Path,
                   MaxMegabytes);
}

Expected<std::string> readInput(StringRef Path) {
  Expected<std::string> Text = readWithSizeLimit(Path);
  std::string Extension = sys::path::extension(Path).lower();
  // A stream has no extension that tells its language.
  bool IsStream = Path == "/dev/stdin" || Path.starts_with("/dev/fd/") ||
                  !sys::fs::is_regular_file(Path);
  if (Text && (IsStream || is_contained({".ll", ".mir", ".json"}, Extension)) &&
      !StringRef(*Text).starts_with("BC\xC0\xDE") &&
      nestsTooDeeply(*Text, /*HasEscapes=*/Extension == ".json"))
    return makeError("{0}: brackets nest deeper than the limit of {1}", Path,
                     MaxNesting);
  return Text;
}

} // namespace rafuzz
