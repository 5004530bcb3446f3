#include "driver/gate/FixedInputs.h"
#include "driver/InputFile.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace rafuzz {

/// A larger test can take as long as all the others together.
constexpr uint64_t MaxTestSize = 100'000;

Expected<FixedInputs> FixedInputs::load() {
  FixedInputs Inputs;
  auto Folders = findFindingFolders(paths::Project + "/crashes");
  if (!Folders)
    return Folders.takeError();
  for (const std::string &Folder : *Folders)
    if (Error E = FindingFolder::load(Folder).moveInto(
            Inputs.Entries.emplace_back(Folder).Known))
      return E;
  Inputs.NumKnown = Folders->size();

  auto Corpus = listInputFiles({paths::Project + "/corpus"});
  if (!Corpus)
    return Corpus.takeError();
  for (const std::string &File : *Corpus)
    Inputs.Entries.push_back({File});
  return Inputs;
}

/// By its name, or by its first lines, where the RUN lines are.
static bool isAboutAllocation(StringRef Path, uint64_t Size) {
  static const Regex Topic("reg-?alloc|greedy|spill|remat|recolor|evict|"
                           "splitkit|live-?range|live-?interval");
  if (Topic.match(sys::path::stem(Path).lower()))
    return true;
  auto Start =
      MemoryBuffer::getFileSlice(Path, std::min<uint64_t>(Size, 2048), 0);
  return Start && ((*Start)->getBuffer().contains("greedy") ||
                   (*Start)->getBuffer().contains("-stress-regalloc"));
}

Error FixedInputs::addTests() {
  if (std::exchange(HasTests, true))
    return Error::success();
  // The smallest come first, in case the time does not suffice for all.
  std::multimap<uint64_t, Entry> Tests;
  for (StringRef Target : split(paths::LLVMTargets, ' ')) {
    std::string Folder =
        formatv("{0}/llvm/test/CodeGen/{1}", paths::LLVMSource, Target);
    if (!sys::fs::exists(Folder))
      continue;
    auto Files = findFiles(Folder, {".ll", ".mir"});
    if (!Files)
      return Files.takeError();
    for (const std::string &File : *Files)
      if (uint64_t Size; !sys::fs::file_size(File, Size) && Size &&
                         Size <= MaxTestSize && isAboutAllocation(File, Size))
        Tests.insert({Size, {File, Target.str()}});
  }
  append_range(Entries, make_second_range(Tests));
  return Error::success();
}

Expected<size_t> FixedInputs::size() {
  if (Error E = addTests())
    return E;
  return Entries.size();
}

Expected<std::optional<Request>> FixedInputs::next() {
  if (NumTaken == Entries.size())
    if (Error E = addTests())
      return E;
  if (NumTaken == Entries.size())
    return std::nullopt;
  const Entry &Next = Entries[NumTaken];
  Expected<Case> Input = Next.Known
                             ? Next.Known->Input
                             : readInputFile(Next.Path, {}, /*Execute=*/false);
  if (!Input)
    return Input.takeError();
  return Request{.First = NumTaken++, .Input = std::move(*Input)};
}

} // namespace rafuzz
