#include "driver/variants/UpstreamRemat.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace rafuzz {

Expected<std::string> patchForUpstreamRemat(StringRef Tree) {
  // LLVM 22 lacks the overload that tells whether the interval may be split.
  static const Regex NewOverload("LIS\\.createAndComputeVirtRegInterval\\("
                                 "([A-Za-z]+), ([A-Za-z]+)\\);");
  std::string Patch = "Use LLVM's own rematerializer\n\n"
                      "Expect: same-behaviour\nGenerators: remat\n\n";
  for (StringRef Path : {UpstreamRematHeader, UpstreamRematSource}) {
    Expected<std::string> Text = readFile(Tree + "/" + Path);
    if (!Text)
      return makeError("as a variant, a folder must be the source of LLVM 23: "
                       "{0}",
                       toString(Text.takeError()));
    *Text = NewOverload.sub(
        "LIS.createEmptyInterval(\\1); "
        "\\2 = LIS.computeVirtRegInterval(LIS.getInterval(\\1));",
        *Text);
    SmallVector<StringRef> Lines(split(StringRef(*Text).rtrim(), '\n'));
    Patch += formatv("--- /dev/null\n+++ b/{0}\n@@ -0,0 +1,{1} @@\n+{2}\n",
                     Path, Lines.size(), join(Lines, "\n+"));
  }
  return Patch;
}

} // namespace rafuzz
