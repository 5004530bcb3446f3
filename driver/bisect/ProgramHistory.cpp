#include "driver/bisect/History.h"

namespace rafuzz {
namespace {

class ProgramHistory : public History {
public:
  ProgramHistory(std::vector<std::string> Programs, unsigned Jobs)
      : Programs(std::move(Programs)), Jobs(Jobs) {}

  size_t size() const override { return Programs.size(); }
  std::string name(size_t Index) const override { return Programs[Index]; }
  Expected<Subjects> build(size_t Index) override {
    Expected<std::string> Path = findProgram(Programs[Index]);
    return Path ? Subjects::buildFor(*Path, Jobs) : Path.takeError();
  }
  /// A fault can come and go between releases.
  bool triesAll() const override { return true; }

private:
  std::vector<std::string> Programs;
  unsigned Jobs;
};

} // namespace

std::unique_ptr<History> createProgramHistory(std::vector<std::string> Programs,
                                              unsigned Jobs) {
  return std::make_unique<ProgramHistory>(std::move(Programs), Jobs);
}

} // namespace rafuzz
