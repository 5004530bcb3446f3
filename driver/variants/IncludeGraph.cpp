#include "driver/variants/IncludeGraph.h"
#include "driver/variants/Patch.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"

namespace rafuzz {

Error IncludeGraph::scan(StringRef Root, StringRef Folder) {
  auto Files = findFiles(Root + "/" + Folder, SourceExtensions);
  if (!Files)
    return Files.takeError();
  for (const std::string &File : *Files) {
    Expected<std::string> Text = readFile(File);
    if (!Text)
      return Text.takeError();
    for (StringRef Rest = *Text; !Rest.empty();) {
      Rest = Rest.split("include \"").second;
      if (StringRef Name = Rest.split('"').first.ltrim("./"); !Name.empty())
        Includers[Name].push_back(File.substr(Root.size() + 1));
    }
  }
  return Error::success();
}

void IncludeGraph::addIncluders(std::set<std::string> &Files) const {
  SmallVector<StringRef> Pending(Files.begin(), Files.end());
  while (!Pending.empty())
    // Any tail of its path may name a file.
    for (StringRef Name = Pending.pop_back_val(); !Name.empty();
         Name = Name.split('/').second)
      for (const std::string &File : Includers.lookup(Name))
        if (auto [Entry, IsNew] = Files.insert(File); IsNew)
          Pending.push_back(*Entry);
}

} // namespace rafuzz
