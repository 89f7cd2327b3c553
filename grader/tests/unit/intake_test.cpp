#include "commands/student_work.hpp"
#include "intake/archive.hpp"
#include "support/kits.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

Submission takeIn(const Files& files) {
  return findSubmission(readUpload(Folder(files).path()), chess());
}

Files renamed(Files files, const std::string& from, const std::string& to) {
  files[to] = files.at(from);
  files.erase(from);
  return files;
}

Files together(Files files, const Files& more) {
  files.insert(more.begin(), more.end());
  return files;
}

// The upload must give the reference, with a repair that has `repair` in it.
void expectReference(const Files& upload, const std::string& repair) {
  const Submission found = takeIn(upload);
  for (const auto& [name, text] : referenceWork()) {
    EXPECT_EQ(found.files.at(name), text) << name << ", with " << repair;
  }
  EXPECT_TRUE(says(join(sentencesOf(found.repairs), "\n"), repair));
}

std::string refusalOf(const Files& upload) {
  return messageOf<Refusal>([&] { takeIn(upload); });
}

TEST(Intake, CleanWorkNeedsNoRepair) {
  EXPECT_EQ(sentencesOf(takeIn(referenceWork()).repairs), Strings());
}

TEST(Intake, ReadsOtherNamesForAFile) {
  for (const char* name : {"chessgame.cpp", "ChessGame (1).cpp", "ChessGame-1.cpp",
                           "ChessGame.cpp.txt", "ChessGame.cc", "ChessGame - Copy.cpp"}) {
    expectReference(renamed(referenceWork(), "ChessGame.cpp", name), name);
  }
  const Files header = renamed(referenceWork(), "ChessGame.hpp", "ChessGame.h");
  expectReference(withEdit(header, "ChessGame.hpp", "ChessGame.h"), "ChessGame.h");
  expectReference(withEdit(referenceWork(), "Scanner.hpp", "scanner.HPP"), "#include");
}

TEST(Intake, NamesThatOnlyLookAlikeStayApart) {
  Files files =
      withEdit(referenceWork(), "#endif",
               "#include \"ChessGame.inl\"\n#include <X11/Xlib.h>\n#endif", "ChessGame.hpp");
  files["ChessGame.inl"] = "inline void more() {}\n";
  EXPECT_EQ(takeIn(files).files.at("ChessGame.hpp"), files["ChessGame.hpp"]);
  EXPECT_EQ(takeIn(files).files.at("ChessGame.inl"), files["ChessGame.inl"]);

  Assignment parts;
  parts.files = {{"part-1.cpp", true, "// 1"},
                 {"part-2.cpp", true, "// 2"},
                 {"Stack.hpp", true, "// 3"},
                 {"Stack.tpp", true, "// 4"}};
  const Files work = {{"part-1.cpp", "// 1"},
                      {"part-2.cpp", "int two;"},
                      {"Stack.hpp", "// 3"},
                      {"Stack.tpp", "int four;"}};
  EXPECT_EQ(findSubmission(work, parts).files, work);
}

TEST(Intake, ReadsWhatEditorsSave) {
  Files files = referenceWork();
  files["ChessGame.cpp"] = *convertEncoding("\uFEFF" + files["ChessGame.cpp"], "UTF-8", "UTF-16LE");
  files["ChessGame.hpp"] = "\uFEFF" + replaceAll(files["ChessGame.hpp"], "\n", "\r\n");
  expectReference(files, "UTF-16");
}

TEST(Intake, DecodesTextAsEditorsAndSpreadsheetsSaveIt) {
  for (const std::string text : {"Müller", "Zoë O’Brien", "Þór", "Åsa Öberg", "€5", "Well…", "a"}) {
    const std::string far = std::string(100'000, 'x') + "\r\n" + text + "\r\n";
    for (const std::string& whole : {text + "\n", far}) {
      EXPECT_EQ(decodeText(whole).text, whole);
      EXPECT_TRUE(decodeText(*convertEncoding(whole, "UTF-8", "CP1252")).text == whole) << text;
      for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE"}) {
        EXPECT_TRUE(decodeText(*convertEncoding("\uFEFF" + whole, "UTF-8", encoding)).text == whole)
            << text << " in " << encoding;
      }
    }
  }
  Files files = referenceWork();
  files["ChessGame.cpp"] = *convertEncoding(files["ChessGame.cpp"], "UTF-8", "UTF-16LE");
  EXPECT_TRUE(says(refusalOf(files), "ChessGame.cpp is not plain text"));
}

TEST(Intake, WhatIsPackedIsWhatWasWrittenAndGivesTheSameSubmission) {
  using Change = std::function<Files(Files)>;
  const std::string exception = "InvalidFenException";
  const std::vector<Change> changes = {
      [&](Files files) {
        files["ChessGame.cpp"] +=
            std::exchange(files[exception + ".cpp"], chess().stubs()[exception + ".cpp"]);
        return files;
      },
      [&](Files files) {
        files["ChessGame.hpp"] = files[exception + ".hpp"] + files["ChessGame.hpp"];
        files.erase(exception + ".hpp");
        return files;
      },
      [](Files files) {
        files["ChessGame.cpp"] += "#include \"Util\\Help.H\"\n#include <String>\n";
        return together(files, {{"util/help.h", "int help();"}, {"util/help.cpp", "int help();"}});
      },
      [](const Files& files) { return together(files, chess().stubs()); },
      [](const Files& files) {
        return together(files, {{"old/ChessGame.cpp", "// Old."}});
      },
      [](Files files) {
        files["ChessGame.cpp"] =
            *convertEncoding("\uFEFF" + files["ChessGame.cpp"], "UTF-8", "UTF-16LE");
        return files;
      },
      [](const Files& files) { return renamed(files, "ChessGame.cpp", "chessgame (1).cpp.txt"); },
      [](const Files& files) { return renamed(files, "ChessGame.hpp", "include/ChessGame.h"); },
      [](const Files& files) { return prefixed("Lab 3/exercises/", files); }};
  for (size_t chosen = 0; chosen < size_t{1} << changes.size(); chosen += chosen < 8 ? 1 : 7) {
    Files written = referenceWork();
    for (size_t i = 0; i < changes.size(); i++) {
      written = (chosen >> i) % 2 == 1 ? changes[i](written) : written;
    }
    const Files packed = filesToHandIn(chess(), Folder(written).path());
    for (const auto& [path, bytes] : packed) {
      EXPECT_EQ(bytes, written.at((chosen >> 8U == 1 ? "Lab 3/exercises/" : "") + path)) << chosen;
    }
    const Submission fromFolder = takeIn(written);
    const Submission fromZip = takeIn({{"submission.zip", makeZip(packed)}});
    EXPECT_EQ(fromZip.files, fromFolder.files) << chosen;
    EXPECT_EQ(fromZip.otherSources, fromFolder.otherSources) << chosen;
  }
}

TEST(Intake, ListsTheConversionOfAStudentsOwnHeader) {
  Files files = withEdit(referenceWork(), "<cctype>", "\"own.hpp\"");
  files["own.hpp"] = *convertEncoding("\uFEFF// Mine.\n", "UTF-8", "UTF-16LE");
  const Submission found = takeIn(files);
  EXPECT_EQ(found.files.at("own.hpp"), "// Mine.\n");
  EXPECT_EQ(sentencesOf(found.repairs), Strings({"Converted own.hpp from UTF-16."}));
}

TEST(Intake, FindsTheWorkInItsWrapping) {
  expectReference(prefixed("Lab 3/Übung/", referenceWork()), "Lab 3/Übung");
  expectReference({{"a.zip", makeZip({{"b.zip", makeZip(referenceWork())}})}}, "a.zip/b.zip");
  const Files junk = {{"__MACOSX/hw/._ChessGame.cpp", "x"}, {"hw/build/ChessGame.cpp", "old"}};
  expectReference(together(prefixed("hw/", referenceWork()), junk), "hw/");
}

TEST(Intake, TakesTheTopFolderFirstAndThenExercises) {
  const Files handout = together(prefixed("grader/assignment/stubs/", chess().stubs()),
                                 {{"client/Scanner.hpp", "// changed"}});
  expectReference(together(handout, prefixed("exercises/", referenceWork())), "Ignored client/");
  expectReference(together(referenceWork(), {{"exercises/ChessGame.cpp", "// older"}}), "");
}

TEST(Intake, StubHeadersStandIn) {
  Files files = referenceWork();
  std::erase_if(files, [](const auto& file) { return file.first.ends_with(".hpp"); });
  expectReference(files, "the stub stands in");
}

TEST(Intake, KnowsASourceUnderAnyNameByItsConstructor) {
  expectReference(renamed(referenceWork(), "ChessGame.cpp", "hw3_final.cpp"), "hw3_final.cpp");
  const Submission inOne = takeIn({{"all.cpp", referenceWork().at("ChessGame.cpp") +
                                                   referenceWork().at("InvalidFenException.cpp")}});
  EXPECT_TRUE(says(inOne.files.at("ChessGame.cpp"), "::what()"));
  EXPECT_EQ(inOne.files.at("InvalidFenException.cpp"), "");
}

TEST(Intake, OnlyAHeaderWithTheConstructorHoldsTheCode) {
  const auto sourceFor = [](const std::string& header) {
    return takeIn({{"InvalidFenException.hpp", header}}).files.at("InvalidFenException.cpp");
  };
  const std::string start = "struct InvalidFenException : std::runtime_error { ";
  EXPECT_EQ(sourceFor(start + "InvalidFenException (std::string s) : runtime_error(s) {} };"), "");
  EXPECT_EQ(sourceFor(start + "using std::runtime_error::runtime_error; };"), "");
  EXPECT_EQ(sourceFor(start + "InvalidFenException(std::string s); ~InvalidFenException() {} };"),
            chess().file("InvalidFenException.cpp")->stub);
}

TEST(Intake, AnEditedHeaderDoesNotLetALeftoverWin) {
  Files files = renamed(referenceWork(), "ChessGame.cpp", "ChessGame_v2.cpp");
  files = withEdit(files, " private:", " private: int more;", "ChessGame.hpp");
  files["ChessGame_old.cpp"] = "ChessGame :: ChessGame(const std::string&) {}";
  EXPECT_TRUE(says(refusalOf(files), "ChessGame_old.cpp and ChessGame_v2.cpp"));
  files["ChessGame.cpp"] = chess().file("ChessGame.cpp")->stub;
  EXPECT_TRUE(says(takeIn(files).doubts().at(0), "untouched ChessGame.cpp, not ChessGame_"));
}

TEST(Intake, DoubtsWhatMayHaveCostPoints) {
  const auto doubtsOf = [](const Files& files) { return join(takeIn(files).doubts(), "\n"); };
  EXPECT_EQ(doubtsOf(prefixed("wrapped/", referenceWork())), "");
  EXPECT_TRUE(says(doubtsOf(together(prefixed("exercises/", chess().stubs()),
                                     prefixed("solutions/", referenceWork()))),
                   "untouched exercises/ChessGame.cpp, not the different solutions/ChessGame.cpp"));
  EXPECT_TRUE(says(doubtsOf(together(referenceWork(), {{"v2/ChessGame.cpp", ""}})), "v2/"));
  EXPECT_TRUE(
      says(doubtsOf(renamed(referenceWork(), "ChessGame.cpp", "x.pdf")), "no ChessGame.cpp"));
  EXPECT_TRUE(says(doubtsOf(together(referenceWork(), {{"new.zip", ""}})), "is empty"));
}

TEST(Intake, NeverGuessesBetweenEqualCandidates) {
  Files files = renamed(referenceWork(), "ChessGame.cpp", "ChessGame (1).cpp");
  files["ChessGame (2).cpp"] = "// different";
  EXPECT_TRUE(says(refusalOf(files), "ChessGame (1).cpp and ChessGame (2).cpp"));
  files["ChessGame (2).cpp"] = files["ChessGame (1).cpp"];
  expectReference(files, "ChessGame (1).cpp");
}

TEST(Intake, SaysWhatItFoundInstead) {
  EXPECT_TRUE(says(messageOf<NoFiles>([] { takeIn({{"ChessGame.java", ""}}); }), "ChessGame.java"));
  EXPECT_TRUE(says(messageOf<NoFiles>([] { takeIn({}); }), "no files at all"));
  EXPECT_TRUE(says(refusalOf({{"work.zip", "not a zip"}}), "work.zip cannot be read"));
}

TEST(Intake, FollowsNoLinkAndNoPathThatLeaves) {
  const Folder elsewhere(referenceWork());
  const Folder work;
  fs::create_symlink(elsewhere / "ChessGame.cpp", work / "ChessGame.cpp");
  fs::create_directory_symlink(elsewhere.path(), work / "src");
  work.add({{"up.zip", makeZip(prefixed("../", referenceWork()))},
            {"root.zip", makeZip(prefixed("/tmp/", referenceWork()))}});
  const Upload upload = readUpload(work.path());
  EXPECT_EQ(upload.sources, Files());
  EXPECT_TRUE(says(join(sentencesOf(upload.repairs), "\n"), "ChessGame.cpp, which is a link"));
  EXPECT_TRUE(says(join(sentencesOf(upload.repairs), "\n"), "../ChessGame.cpp, whose path leaves"));
}

TEST(Intake, RefusesWhatIsPastALimit) {
  EXPECT_TRUE(says(refusalOf({{"ChessGame.cpp", std::string(kMaxSourceBytes + 1, ' ')}}), "1 MB"));
  std::string nested = makeZip(referenceWork());
  for (size_t depth = 0; depth < kMaxArchiveDepth; depth++) {
    nested = makeZip({{"inner.zip", nested}});
  }
  EXPECT_TRUE(says(refusalOf({{"outer.zip", nested}}), "nested"));
  Files many;
  for (size_t i = 0; i <= kMaxUploadEntries; i++) {
    many[std::to_string(i)] = "";
  }
  EXPECT_TRUE(says(refusalOf({{"many.zip", makeZip(many)}}), "more than 20000 files"));
  EXPECT_TRUE(
      says(refusalOf(prefixed(join(Strings(40, "d"), "/") + "/", referenceWork())), "deep"));
}

TEST(Intake, ReadsNamesFromWindowsAndMacOsZips) {
  const auto nameIn = [](const std::string& stored) {
    // A name of the same length is swapped in, since makeZip() would mark it as UTF-8.
    const std::string placeholder(stored.size(), 'Q');
    const std::string zip = replaceAll(makeZip({{placeholder, ""}}), placeholder, stored);
    return ArchiveReader(std::string_view(zip)).next()->path;
  };
  EXPECT_EQ(nameIn("Zo\x82 M\x81ller\\a.cpp"), "Zoé Müller/a.cpp");
  EXPECT_EQ(nameIn("S\x9Bren/a.cpp"), "Søren/a.cpp");
  {
    const Setting japanese("FENKIT_ZIP_CODE_PAGE", "CP932");
    EXPECT_EQ(nameIn("\x94\x5C\x93\x6F/a.cpp"), "能登/a.cpp");  // One of its bytes is a backslash.
  }
  EXPECT_EQ(nameIn("Zoe\u0301 李明/a.cpp"), "Zoé 李明/a.cpp");
}

}  // namespace
}  // namespace fenkit
