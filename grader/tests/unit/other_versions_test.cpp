#include "instructor/class/other_versions.hpp"

#include "support/kits.hpp"

namespace fenkit {
namespace {

std::vector<OtherVersion> versionsBeside(const Files& more) {
  Upload upload;
  upload.sources = more;
  upload.sources.merge(withEdit(referenceWork(), "K?Q?k?q?", "faulty"));
  return otherVersionsIn(upload, chess(), findSubmission(upload, chess()));
}

TEST(OtherVersions, AnotherSourceOfTheClassTakesItsPlace) {
  const std::string right = referenceWork().at("ChessGame.cpp");
  for (const char* name : {"ChessGame_fixed.cpp", "ChessGame2.cpp", "ChessGame (1).cpp",
                           "new/ChessGame.cpp", "mine.cpp"}) {
    const std::vector<OtherVersion> versions = versionsBeside({{name, right}});
    ASSERT_EQ(versions.size(), 1U) << name;
    EXPECT_EQ(Strings({versions[0].path, versions[0].name}), Strings({name, "ChessGame.cpp"}));
    EXPECT_EQ(versions[0].submission.value().files, submissionOf(referenceWork()).files) << name;
  }
}

TEST(OtherVersions, ItsHeaderComesWithIt) {
  const Files work = referenceWork();
  const std::string header = work.at("ChessGame.hpp") + "int more();\n";
  const Files files =
      versionsBeside(
          {{"Game2.cpp", replaceAll(work.at("ChessGame.cpp"), "ChessGame.hpp", "Game2.hpp")},
           {"Game2.hpp", header}})
          .at(0)
          .submission.value()
          .files;
  EXPECT_EQ(files.at("ChessGame.hpp"), header);
  EXPECT_EQ(files.at("ChessGame.cpp"), work.at("ChessGame.cpp"));
}

TEST(OtherVersions, ExtraCreditIsKnownByItsNameOrItsKind) {
  EXPECT_EQ(versionsBeside({{"art.cpp", "int x;"}}).at(0).name, "ascii_art.cpp");
  EXPECT_EQ(versionsBeside({{"draw.cpp", "int main() { return 1; }"}}).at(0).name, "ascii_art.cpp");
  EXPECT_EQ(versionsBeside({{"checks.cpp", "TEST(A, B) {}"}}).at(0).name, "my_tests.cpp");
}

TEST(OtherVersions, HelpersCopiesAndStubsAreNone) {
  const Files faulty = withEdit(referenceWork(), "K?Q?k?q?", "faulty");
  EXPECT_EQ(versionsBeside({{"helpers.cpp", "int help() { return 1; }"},
                            {"same.cpp", faulty.at("ChessGame.cpp") + "// A copy.\n"},
                            {"starter/ChessGame.cpp", chess().file("ChessGame.cpp")->stub}})
                .size(),
            0U);
}

}  // namespace
}  // namespace fenkit
