// The shape of the source tree.
#include "support/kits.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

TEST(SourceLayout, EachStageIncludesOnlyThoseBeforeIt) {
  const std::string listed = Pattern(R"(set\(folders ([^)]*))")
                                 .search(readFile(sourceFolder() / "grader/CMakeLists.txt"))
                                 ->at(1);
  const Strings order = split(Pattern(R"(\s+)").replace(listed, " "), ' ');
  const auto rank = [&](const std::string& path) {
    return std::find(order.begin(), order.end(), fs::path(path).parent_path().string()) -
           order.begin();
  };
  size_t checked = 0;
  for (const auto& [name, text] : readFolder(sourceFolder() / "grader/src")) {
    EXPECT_LT(rank(name), std::ssize(order)) << name;
    for (const std::string& line : splitLines(text)) {
      const std::optional<Include> include = includeOnLine(line);
      if (include && include->quoted && contains(include->name, "/")) {
        EXPECT_LE(rank(include->name), rank(name)) << name << " includes " << include->name;
        checked++;
      }
    }
  }
  EXPECT_GT(checked, 200U);
}

TEST(SourceLayout, TheEngineKnowsNoChessAndOnlyTheSandboxStartsProcesses) {
  const Pattern chessWords(R"((?i)chess|castling|passant|\bfen\b)");
  const Pattern starts(R"(\b(v?fork|exec[lv]p?e?|system|popen|posix_spawnp?)\()");
  for (const auto& [name, text] : readFolder(sourceFolder() / "grader/src")) {
    EXPECT_FALSE(chessWords.foundIn(text)) << name;
    EXPECT_FALSE(!name.starts_with("sandbox/") && starts.foundIn(withoutCommentsOrLiterals(text)))
        << name;
  }
}

}  // namespace
}  // namespace fenkit
