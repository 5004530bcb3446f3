#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace rafuzz {

Expected<std::string> readFile(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

Error writeFile(const Twine &Path, StringRef Content) {
  std::string Name = Path.str();
  if (expectedToOptional(readFile(Name)) == Content)
    return Error::success();
  StringRef Folder = sys::path::parent_path(Name);
  if (!Folder.empty())
    if (std::error_code EC = sys::fs::create_directories(Folder))
      return createFileError(Folder, EC);
  return writeToOutput(Name, [&](raw_ostream &OS) {
    OS << Content;
    OS.flush();
    auto &File = static_cast<raw_fd_ostream &>(OS);
    std::error_code EC = File.error();
    File.clear_error();
    return EC ? createFileError(Name, EC) : Error::success();
  });
}

Expected<std::vector<std::string>> findFiles(const Twine &Folder,
                                             ArrayRef<StringRef> Extensions) {
  std::vector<std::string> Paths;
  std::error_code EC;
  for (sys::fs::recursive_directory_iterator I(Folder, EC, false), End;
       I != End && !EC; I.increment(EC))
    // Runs make and remove hidden folders at any time.
    if (sys::path::filename(I->path()).starts_with("."))
      I.no_push();
    else if (is_contained(Extensions,
                          sys::path::extension(I->path()).lower()) &&
             I->type() != sys::fs::file_type::directory_file)
      Paths.push_back(I->path());
  if (EC)
    return createFileError(Folder, EC);
  sort(Paths);
  return Paths;
}

std::string digest(StringRef Content) {
  return utohexstr(xxh3_64bits(Content), /*LowerCase=*/true, /*Width=*/16);
}

} // namespace rafuzz
