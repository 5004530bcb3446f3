#include "support/Files.h"
#include "tests/Support.h"
#include <unistd.h>

namespace rafuzz {
namespace {

/// The page as Chromium has built it, after any script in it has run.
std::string documentOf(const Scratch &Folder, const std::string &Page) {
  std::string Profile = "--user-data-dir=" + Folder / "browser",
              Address = "file://" + Page;
  SmallVector<StringRef> Command = {"timeout",
                                    "120",
                                    "chromium",
                                    "--headless",
                                    "--disable-gpu",
                                    "--no-first-run",
                                    "--disable-background-networking",
                                    "--disable-component-update",
                                    "--disable-sync",
                                    Profile,
                                    "--dump-dom",
                                    Address};
  if (geteuid() == 0)
    Command.push_back("--no-sandbox");
  return must(runCommand(Command)).Output;
}

TEST(Report, HasTheCampaignItsFindingsAndTheMatrix) {
  Scratch Folder;
  rafuzzJSON({"fuzz", "--variant=stage-restarts", "--gen=asm-mir",
              "--target=i386", "--cases=300"},
             &Folder);
  rafuzzJSON({"matrix", "--variant=no-recolor-fix", "--cases=20000"}, &Folder);
  Invocation Run = rafuzz({"report", Folder / "out"});
  ASSERT_EQ(Run.Status, 0) << Run.Errors;
  std::string Page = must(readFile(Folder / "out/report.html"));
  for (StringRef Part :
       {"Campaign on stage-restarts, against stock", "<b>300</b>cases",
        "Edges covered", "Cases a second", ">NEW<", "Reduced input", "RS_Split",
        "rafuzz replay", "<rect ", "class=\"eviction\"",
        "caught by fixed-register", "the allocation failed"})
    EXPECT_CONTAINS(Page, Part);
  EXPECT_FALSE(StringRef(Page).contains("src=") ||
               StringRef(Page).contains("://"));
}

TEST(Report, AFunctionNamedLikeAScriptStaysText) {
  Scratch Folder;
  std::string Text =
      must(readFile(projectFile("crashes/dead-copy-reload/input.mir")));
  Text.replace(Text.find(" main\n"), 5,
               " </pre><script>document.title=1</script><img src=x>");
  rafuzzJSON({"check", Folder.write("<b>.mir", Text)}, &Folder);
  ASSERT_EQ(rafuzz({"report", Folder / "out"}).Status, 0);

  std::string Document = documentOf(Folder, Folder / "out/report.html");
  EXPECT_CONTAINS(Document, "&lt;script&gt;document.title");
  EXPECT_CONTAINS(Document, "<title>rafuzz: ");
  EXPECT_FALSE(StringRef(Document).contains("<script") ||
               StringRef(Document).contains("<img"));
}

TEST(Report, AFolderWithoutResultsIsAnError) {
  Scratch Folder;
  EXPECT_CONTAINS(rafuzz({"report", Folder / ""}).Errors, "holds no campaign");
}

} // namespace
} // namespace rafuzz
