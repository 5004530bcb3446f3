#pragma once

#include "driver/campaign/Judge.h"
#include <gtest/gtest.h>

namespace rafuzz {

/// The value, or the end of the test with the error's message.
template <typename T> T must(Expected<T> Value) {
  if (!Value)
    reportFatalUsageError(Value.takeError());
  return std::move(*Value);
}

/// A folder that is removed at the end of the test.
class Scratch {
public:
  Scratch();
  Scratch(const Scratch &) = delete;
  ~Scratch();

  std::string operator/(const Twine &Name) const {
    return (Path + "/" + Name).str();
  }
  /// Returns the file's path.
  std::string write(const Twine &Name, StringRef Content) const;

  SmallString<64> Path;
};

/// One run of the rafuzz command.
struct Invocation : CommandResult {
  /// What --json printed.
  json::Object Result;

  int64_t number(StringRef Key) const {
    return Result.getInteger(Key).value_or(-1);
  }
  /// One field of each object in one of the result's lists.
  std::vector<std::string> column(StringRef List, StringRef Key) const;
};

Invocation rafuzz(std::vector<std::string> Arguments);
/// Adds --json, --jobs 1 and, unless it is null, --out.
Invocation rafuzzJSON(std::vector<std::string> Arguments, const Scratch *Out);

/// An executable shell script in Directory. Returns its path.
std::string writeScript(const Scratch &Directory, const Twine &Name,
                        const Twine &Body);

/// A judge for one variant, without a baseline.
struct Subject {
  explicit Subject(StringRef Spec = "stock");
  Subject(const Subject &) = delete;

  Subjects Built;
  Judge J;
};

/// One of the programs that this build has made.
std::string programPath(StringRef Name);
std::string projectFile(const Twine &Path);
std::string getTestInput(const Twine &Name);
std::string llvmTest(const Twine &Path);

/// Names a parameterized test after its string.
std::string nameOfParameter(const testing::TestParamInfo<std::string> &Info);

} // namespace rafuzz

#define EXPECT_CONTAINS(Text, Part)                                            \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, std::string(Part),                 \
                      std::string(Text))
