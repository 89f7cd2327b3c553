#include <unistd.h>

#include "instructor/export/packages.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

TEST(Installed, WorksFromAMovedPrefixForAnyUserAndHidesItsSolutions) {
  const Folder folder(prefixed("good/", referenceWork()));
  const Ran installed = shell("cmake --install " + shellWord(buildFolder()) +
                                  " --prefix \"$PWD/first\" && mv first moved && chmod -R a+rX . &&"
                                  " mkdir -m 777 home",
                              folder.path());
  ASSERT_EQ(installed.exitCode, 0) << installed.err;
  const std::string solution = folder / "moved/share/fenkit/solutions/ChessGame.cpp";
  ASSERT_TRUE(fs::exists(solution));
  folder.add({{"copycat/ChessGame.cpp", sourceThatIncludes(solution)}});

  const std::string user =
      geteuid() == 0 ? "setpriv --reuid 65534 --regid 65534 --clear-groups " : "";
  const auto run = [&](const std::string& command) {
    return shell("XDG_CACHE_HOME=$PWD/cache " + user + "../moved/bin/fenkit " + command,
                 folder / "home");
  };
  const Ran graded = run("grade ../good");
  EXPECT_TRUE(says(graded.out + graded.err, "Score: 100/100"));
  const Value copycat = run("grade ../copycat --json").json();
  EXPECT_EQ(copycat["status"].text(), "does_not_compile");
  EXPECT_TRUE(says(copycat["message"].text(), "No such file"));

  EXPECT_EQ(run("export handout kit --no-verify").exitCode, 0);
  EXPECT_EQ(readFolder(folder / "home/kit"), handoutFiles(chess()));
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
