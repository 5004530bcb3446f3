#include "driver/variants/Seal.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace rafuzz {

constexpr StringLiteral SealName = "/seal.txt";

static std::string entryFor(StringRef Folder, StringRef Name) {
  auto File = MemoryBuffer::getFile(Folder + Name, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  return formatv("{0} {1}\n", File ? digest((*File)->getBuffer()) : "none",
                 Name);
}

/// The last line shows that the seal itself is whole.
static std::string sealFor(StringRef Folder, ArrayRef<StringRef> Names) {
  std::string Text;
  for (StringRef Name : Names)
    Text += entryFor(Folder, Name);
  return Text + digest(Text);
}

static Expected<std::vector<std::string>> findProducts(StringRef Folder) {
  return findFiles(Folder, {"", ".o", ".a", ".abi", ".inc", ".rsp"});
}

Error seal(StringRef Folder) {
  auto Files = findProducts(Folder);
  if (!Files)
    return Files.takeError();
  SmallVector<StringRef> Names;
  for (StringRef File : *Files)
    Names.push_back(File.drop_front(Folder.size()));
  return writeFile(Folder + SealName, sealFor(Folder, Names));
}

void discardUnsealed(StringRef Folder) {
  std::string Text =
      expectedToOptional(readFile(Folder + SealName)).value_or("");
  SmallVector<StringRef> Names;
  for (StringRef Line : split(Text, '\n'))
    if (Line.contains(' '))
      Names.push_back(Line.split(' ').second);
  auto Files = expectedToOptional(findProducts(Folder));
  if (!Files || Text != sealFor(Folder, Names)) {
    (void)sys::fs::remove_directories(Folder);
    return;
  }
  StringSet<> Sealed(from_range, Names);
  for (StringRef File : *Files)
    if (!Sealed.contains(File.drop_front(Folder.size())))
      (void)sys::fs::remove(File);
}

} // namespace rafuzz
