#include <unistd.h>

#include "instructor/export/packages.hpp"
#include "intake/archive.hpp"
#include "support/kits.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

// The lines of the solutions that would be of use to a student.
Strings tellingLines() {
  const Pattern literal(R"re(regex \w+\("(.+)"\))re");
  Strings lines;
  for (const auto& [name, text] : readFolder(chess().solutionsFolder())) {
    for (const std::string& line :
         splitLines(name.ends_with(".toml") ? "" : withoutComments(text))) {
      if (const std::optional<Strings> pattern = literal.search(line)) {
        lines.push_back(replaceAll((*pattern)[1], "-|", ""));
      } else if (trim(line).size() > 36 && !name.ends_with(".hpp") &&
                 !contains(line, "ChessGame::")) {
        lines.push_back(trim(line));
      }
    }
  }
  std::erase(lines, "[wb]");  // It says no more than the page does.
  Files stubs = chess().stubs();
  stubs.merge(loadAssignment(sourceFolder(), kWarmUps).stubs());
  std::erase_if(lines, [&](const std::string& line) {
    return std::any_of(stubs.begin(), stubs.end(), [&](const auto& stub) {
      return contains(withoutComments(stub.second), line);
    });
  });
  return lines;
}

TEST(Handout, HoldsNothingSecret) {
  const Strings secrets = tellingLines();
  ASSERT_TRUE(hasItem(secrets, "K?Q?k?q?") && hasItem(secrets, "[a-h][36]"));
  const Pattern secretPlace("^solutions|demo|hidden.toml|variants/|instructor|grader/tests");
  Files files = handoutFiles(chess());
  EXPECT_LE(files.size(), 160U);
  ArchiveReader sources{std::string_view(files.at("grader/bin/source.zip"))};
  while (const std::optional<ArchiveEntry> entry = sources.next()) {
    files["source/" + entry->path] = sources.read(kMaxSourceBytes).value();
  }
  EXPECT_TRUE(files.contains("source/grader/src/commands/main.cpp"));
  for (const auto& [name, text] : files) {
    EXPECT_FALSE(secretPlace.foundIn(name)) << name;
    for (const std::string& secret : secrets) {
      EXPECT_FALSE(contains(text, secret)) << name << " has " << secret;
    }
  }
}

TEST(Handout, NeverOverwritesWorkUnlessTold) {
  const Folder folder(Files{{"other/notes.txt", "mine"}});
  EXPECT_EQ(shell("fenkit export handout other --force", folder.path()).exitCode, 2);
  EXPECT_EQ(readFolder(folder / "other").size(), 1U);
  EXPECT_EQ(shell("fenkit export handout new", folder.path()).exitCode, 0);
  folder.add({{"new/exercises/ChessGame.cpp", "work"}});
  EXPECT_TRUE(says(shell("fenkit export handout new", folder.path()).err, "--force"));
  EXPECT_EQ(readFile(folder / "new/exercises/ChessGame.cpp"), "work");
}

TEST(Handout, AFailedExportLeavesNothing) {
  const Folder folder;
  const Ran ran = shell(
      "trap '' XFSZ; ulimit -f 4; fenkit export handout a --no-verify; fenkit export gradescope "
      "b.zip --no-verify",
      folder.path());
  EXPECT_TRUE(says(ran.err, "File too large"));
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(Handout, ItsProgramRunsAtOnceAndNeedsOnlyTheCLibraryOfUbuntu2204) {
  const Folder folder;
  ASSERT_EQ(shell("fenkit export handout 'é kit' --no-verify", folder.path()).exitCode, 0);
  const fs::path kit = folder / "é kit";
  for (const std::string& program :
       Strings{kit / "grader/bin/fenkit", buildFolder() / "bin/fenkit"}) {
    const std::string needs = shell("readelf -dV " + shellWord(program)).out;
    EXPECT_TRUE(says(needs, "[libc.so.6]"));
    EXPECT_FALSE(
        Pattern(R"(NEEDED.*\[(?!lib[cm]\.so|ld-)|GLIBC_2\.(3[6-9]|[4-9]\d))").foundIn(needs))
        << needs;
  }
  EXPECT_TRUE(says(readFile(kit / "grader/bin/NOTICES.txt"), "libarchive"));

  // Unzipping may lose the modes.
  const Ran stubs = shell("chmod -x grader/bin/fenkit; bash grader/fenkit check", kit);
  EXPECT_TRUE(says(stubs.out, "Warm-up 1 of 11: strings, in exercises/practice/01_strings.cpp"));
  EXPECT_FALSE(says(shell("grader/fenkit --help", kit).out, "grade-class"));

  folder.add(prefixed("é kit/exercises/", withEdit(referenceWork(), "[36]", "[3-6]")));
  const Ran watched = shell("printf wq | grader/fenkit watch --strict color", kit);
  EXPECT_TRUE(says(watched.out, "exercises/ChessGame.cpp:13")) << watched.err;
  EXPECT_FALSE(fs::exists(kit / ".build"));
}

TEST(Handout, WhereItsProgramCannotStartItIsBuiltOnceEvenIfStartedTwice) {
  const Folder folder;
  const fs::path kit = folder / "é kit";
  Files files = handoutFiles(chess());
  files["grader/bin/fenkit"].replace(18, 2,
                                     "\xff\x7f");  // It is for a processor that does not exist.
  publishFolder(kit, files, false);
  const Setting quickly("CMAKE_BUILD_TYPE", "None");
  const Ran first = shell(
      R"(cd /; "$OLDPWD/grader/fenkit" --version & "$OLDPWD/grader/fenkit" --version; wait)", kit);
  EXPECT_EQ(splitLines(first.out).size(), 2U) << first.err;
  EXPECT_EQ(split(replaceAll(first.err, "building fenkit", "\1"), '\1').size(), 2U) << first.err;
  EXPECT_TRUE(says(first.err, "cannot start on this computer (cannot execute binary file"));
  EXPECT_LE(splitLines(first.err).size(), 9U) << first.err;

  const Ran stubs = shell("grader/fenkit check exception", kit);
  EXPECT_TRUE(says(stubs.out, "Next: exception, in exercises/InvalidFenException.cpp"));
  EXPECT_FALSE(says(stubs.err, "building"));
}

TEST(Handout, ItsLauncherSaysWhereItCannotBuild) {
  const Folder folder;
  const std::string user =
      geteuid() == 0 ? "setpriv --reuid 65534 --regid 65534 --clear-groups " : "";
  ASSERT_EQ(shell("fenkit export handout kit --no-verify && rm kit/grader/bin/fenkit && chmod a+rx "
                  ". && chmod -R a=rX kit",
                  folder.path())
                .exitCode,
            0);
  for (const char* home : {"-u HOME", "HOME=$PWD/kit"}) {
    const Ran ran =
        shell(user + "env -u XDG_CACHE_HOME " + home + " kit/grader/fenkit check", folder.path());
    EXPECT_EQ(ran.exitCode, 2);
    EXPECT_TRUE(says(ran.err, "set XDG_CACHE_HOME"));
    EXPECT_EQ(splitLines(ran.err).size(), 2U) << ran.err;
  }
  shell("chmod -R u+w kit", folder.path());
}

TEST(Handout, CtestShowsTheFirstFailureInAFolderOfAnyName) {
  const Folder folder;
  const std::string name = "HW #3 [é]";
  const fs::path kit = folder / name;
  publishFolder(kit, handoutFiles(chess()), false);
  const Ran built = shell("cmake --preset default && cmake --build --preset default", kit);
  ASSERT_EQ(built.exitCode, 0) << built.out << built.err;
  EXPECT_FALSE(says(built.err, "warning"));
  EXPECT_FALSE(fs::exists(kit / "build/grader"));
  EXPECT_TRUE(says(shell("readelf -S build/client/tests/my_client", kit).out, ".debug_info"));

  const std::string stubs = shell("ctest --preset default 2>&1", kit).out;
  EXPECT_LE(splitLines(stubs).size(), 24U) << stubs;
  EXPECT_TRUE(says(stubs, "Next: TODO(exception) in exercises/"));
  // Without the preset, later steps are skipped, and the failure comes last.
  const std::string bare = shell("ctest --test-dir build", kit).out;
  EXPECT_TRUE(says(bare, "color (Skipped)"));
  EXPECT_GT(bare.find("FAIL  exception"), bare.find("The following tests FAILED"));
  EXPECT_TRUE(says(shell("ctest --test-dir build -R color", kit).out, "FAIL  color"));

  const std::string test = "cmake --build --preset default && ctest --preset default";
  // A solution with no extra credit, and a file of its own.
  Files work = withEdit(referenceWork(), "!isValidPlacement(pieces)", "isNever()");
  work["ChessGame.cpp"] = "#include \"mine.h\"\n" + work["ChessGame.cpp"];
  work.insert(
      {{"mine.h", "bool isNever();\n"}, {"mine.cpp", "bool isNever() { return false; }\n"}});
  folder.add(prefixed(name + "/exercises/", work));
  EXPECT_TRUE(says(shell("cmake --preset default && " + test, kit).out, "100% tests passed"));

  // The signs mean what they do in `check`.
  folder.add(prefixed(name + "/exercises/", withEdit(work, "line += \". \";", "line += \"_ \";")));
  const std::string wrong = shell(test, kit).out;
  EXPECT_TRUE(says(wrong, "(- expected, + yours)"));
  EXPECT_TRUE(Pattern(R"(\n +\+.*_)").foundIn(wrong) && !Pattern(R"(\n +-.*_ )").foundIn(wrong))
      << wrong;

  folder.add({{name + "/exercises/mine.cpp", "bool isNever() {\n  return (new bool[2])[2];\n}\n"}});
  const std::string crash = shell(test, kit).out;
  EXPECT_TRUE(says(crash, "It crashed"));
  EXPECT_TRUE(says(crash, "in exercises/mine.cpp:2"));
}

}  // namespace
}  // namespace fenkit
