#include "driver/InputLimits.h"
#include "driver/bisect/History.h"
#include "support/Files.h"
#include "llvm/Support/Path.h"

namespace rafuzz {
namespace {

class PatchHistory : public History {
public:
  PatchHistory(Variant Base, unsigned Jobs)
      : Base(std::move(Base)), Jobs(Jobs) {}

  size_t size() const override { return Series.size() + 1; }
  std::string name(size_t Index) const override {
    return Index ? Series[Index - 1].Name : Base.Name;
  }
  Expected<Subjects> build(size_t Index) override {
    Variant V = Base;
    V.Name = name(Index);
    append_range(V.Patches, ArrayRef(Series).take_front(Index));
    return Subjects::build(std::move(V), std::nullopt, Jobs);
  }

  std::vector<Patch> Series;

private:
  Variant Base;
  unsigned Jobs;
};

} // namespace

Expected<std::unique_ptr<History>>
createPatchHistory(Variant Base, StringRef Folder, unsigned Jobs) {
  auto Files = findFiles(Folder, {".patch", ".diff"});
  if (!Files)
    return Files.takeError();
  auto Result = std::make_unique<PatchHistory>(std::move(Base), Jobs);
  for (const std::string &File : *Files) {
    Expected<std::string> Text = readWithSizeLimit(File);
    if (!Text)
      return Text.takeError();
    Expected<Patch> P = Patch::parse(sys::path::filename(File), *Text);
    if (!P)
      return P.takeError();
    // A cover letter, or a commit of tests, cannot bring a finding.
    if (!P->Diffs.empty())
      Result->Series.push_back(std::move(*P));
  }
  if (Result->Series.empty())
    return makeError("{0} holds no .patch or .diff of LLVM's source", Folder);
  return Result;
}

} // namespace rafuzz
