#include "instructor/class/output_folder.hpp"

#include "support/errors.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

std::string objectionTo(const Folder& folder, const std::string& name) {
  return messageOf<UsageError>([&] { const OutputFolder out(folder.path(), {name}); });
}

TEST(OutputFolders, OverwriteOnlyWhatTheyWroteAndNobodyChanged) {
  const Folder folder({{"theirs.csv", "x"}, {"submissions/ann/src/a.cpp", "x"}});
  OutputFolder(folder.path(), {}).write("ours.csv", "1");
  OutputFolder(folder.path(), {}).write("ours.csv", "2");
  EXPECT_EQ(readFile(folder / "ours.csv"), "2");
  EXPECT_TRUE(says(objectionTo(folder, "theirs.csv"), "theirs.csv"));
  EXPECT_TRUE(says(objectionTo(folder, "submissions/ann"), "submissions/ann/src/a.cpp"));
  folder.add({{"ours.csv", "2, and a note"}});
  EXPECT_TRUE(says(objectionTo(folder, "ours.csv"), "ours.csv"));
  EXPECT_THROW(OutputFolder(folder.path(), {}).write("ours.csv", "3"), UsageError);
}

TEST(OutputFolders, RemoveOnlyTheirOwnStaleFiles) {
  const Folder folder;
  for (const char* name : {"gone/too/stale.txt", "edited.txt"}) {
    OutputFolder(folder.path(), {}).write(name, "1");
  }
  folder.add({{"edited.txt", "2"}});
  OutputFolder(folder.path(), {}).finish();
  EXPECT_FALSE(fs::exists(folder / "gone"));
  EXPECT_EQ(readFile(folder / "edited.txt"), "2");
}

TEST(OutputFolders, TakeOneRunAtATime) {
  const Folder folder;
  const OutputFolder first(folder.path(), {});
  EXPECT_TRUE(says(objectionTo(folder, "a"), "Another fenkit"));
}

TEST(OutputFolders, WriteAFileTwiceInOneRun) {
  const Folder folder;
  OutputFolder out(folder.path(), {});
  out.write("grades.csv", "1");
  out.write("grades.csv", "2");
  EXPECT_EQ(out.finish(), Strings());
  EXPECT_EQ(readFile(folder / "grades.csv"), "2");
}

TEST(OutputFolders, ADamagedJournalIsRecoveredFromAndNothingIsLost) {
  const std::string header = "fenkit journal, format 1";
  for (size_t size = 0; size < header.size(); size++) {
    const Folder folder({{".fenkit/journal", header.substr(0, size)},
                         {"grades.csv", "edited"},
                         {"recovered/grades.csv", "older"},
                         {"policy.toml", "mine"}});
    OutputFolder(folder.path(), {"grades.csv"}).write("grades.csv", "new");
    EXPECT_EQ(objectionTo(folder, "grades.csv"), "nothing was thrown");
    Files files = readFolder(folder.path());
    EXPECT_EQ(Strings({files["grades.csv"], files["recovered/grades.csv"],
                       files["recovered-2/grades.csv"], files["policy.toml"]}),
              Strings({"new", "older", "edited", "mine"}));
  }
  const Folder newer(Files{{".fenkit/journal", "fenkit journal, format 2\n"}});
  EXPECT_TRUE(says(objectionTo(newer, "a"), "a newer fenkit"));
}

TEST(OutputFolders, AJournalOfFormat1StillOpens) {
  const Folder folder(
      {{"grades.csv", ""},
       {".fenkit/journal",
        "fenkit journal, format 1\ncae66941d9efbd404e4d88758ea67670 grades.csv\nca"}});
  EXPECT_EQ(objectionTo(folder, "grades.csv"), "nothing was thrown");
}

}  // namespace
}  // namespace fenkit
