#include <unistd.h>

#include "instructor/export/packages.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

// An instructor installs with sudo. These two users need no account.
const char* const kAsInstructor = "setpriv --reuid 64001 --regid 64001 --clear-groups ";
const char* const kAsStudent = "setpriv --reuid 64002 --regid 64002 --clear-groups ";

TEST(Installed, WorksFromAMovedPrefixAndKeepsItsSolutionsForWhoeverInstalledIt) {
  if (geteuid() != 0) {
    GTEST_SKIP() << "Only root can act as two other users.";
  }
  const Folder folder(prefixed("good/", referenceWork()));
  const Ran installed =
      shell("chmod -R a+rX . && mkdir -m 777 home && SUDO_UID=64001 cmake --install " +
                shellWord(buildFolder()) + " --prefix \"$PWD/first\" && mv first moved",
            folder.path());
  ASSERT_EQ(installed.exitCode, 0) << installed.err;
  const std::string solution = folder / "moved/share/fenkit/solutions/ChessGame.cpp";
  folder.add({{"copycat/ChessGame.cpp", sourceThatIncludes(solution)}});

  const std::string search =
      "grep -rlsF -e 'K?Q?k?q?' -e '[grammar]' --exclude='*.md' --exclude-dir=src moved";
  EXPECT_TRUE(says(shell(kAsInstructor + search, folder.path()).out, "solutions/hidden.toml"));
  EXPECT_EQ(shell(kAsStudent + search, folder.path()).out, "");
  for (const std::string command : {"grade good", "show 8/8 w - -"}) {
    const Ran refused = shell(kAsStudent + ("moved/bin/fenkit " + command), folder.path());
    EXPECT_EQ(refused.exitCode, 2);
    EXPECT_TRUE(says(refused.err, "setfacl -m u:64002:rx"));
  }

  const auto run = [&](const std::string& command) {
    return shell(
        "XDG_CACHE_HOME=$PWD/cache " + (kAsInstructor + ("../moved/bin/fenkit " + command)),
        folder / "home");
  };
  const Ran graded = run("grade ../good");
  EXPECT_TRUE(says(graded.out + graded.err, "Score: 100/100"));
  EXPECT_TRUE(says(run("grade ../copycat").out, "There is no header"));

  EXPECT_EQ(run("export handout kit --no-verify").exitCode, 0);
  EXPECT_TRUE(readFolder(folder / "home/kit") == handoutFiles(chess()));
  EXPECT_EQ(run("export gradescope a.zip --no-verify").exitCode, 0);
  if (fs::exists(buildFolder() / "bin/fenkit-classroom")) {
    // It gets as far as the folder only once it has found the kit, the pages and the editor.
    EXPECT_TRUE(
        says(run("classroom --port 0 --out /dev/null/room").err, "Cannot keep the room in"));
  }
  if (fs::exists(buildFolder() / "bin/fenkit-demo")) {
    EXPECT_TRUE(says(run("show k7/8/8/8/8/8/8/7K w - -").out, "k . . . . . . ."));
  }
}

}  // namespace
}  // namespace fenkit
