#include "assignment/secrets.hpp"
#include "instructor/authoring/assignment_page.hpp"
#include "instructor/authoring/reword.hpp"
#include "instructor/export/packages.hpp"
#include "instructor/verify/reading.hpp"
#include "support/errors.hpp"
#include "support/kits.hpp"
#include "support/unicode.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

const char* const kAwkward = R"(Ça "va" | l'été (1+1)? \d `x` {y}.)";

std::string afterRewording(const std::string& path, const std::string& text,
                           const std::string& newText = kAwkward) {
  return rewritten(path, text, {{"Too bad.", newText}, {"Too bad. Really.", "Too bad. Really."}})
      .text;
}

// The chess assignment's own files, to change.
class ChessCopy : public Folder {
 public:
  ChessCopy() {
    for (const std::string folder : {"client/", "exercises/", "solutions/", "grader/assignment/"}) {
      add(prefixed(folder, readFolder(sourceFolder() / folder)));
    }
    add(publicFiles(chess()));
  }
  void change(const std::string& file, const std::string& before, const std::string& after) const {
    add(withEdit({{file, readFile(path() / file)}}, before, after, file));
  }
  Assignment load() const { return loadAssignment(path()); }
  std::string faults() const {
    const Assignment assignment = load();
    Strings faults = faultsInTexts(assignment);
    append(faults, faultsInSteps(assignment));
    return join(faults, "\n");
  }
};

TEST(Authoring, ATextIsSpeltAsEachKindOfFileNeeds) {
  EXPECT_EQ(afterRewording("a.cpp", "f('\"', \"x\\nToo bad.\\n\");  // It's \"Too bad.\"\n"),
            R"(f('"', "x\nÇa \"va\" | l'été (1+1)? \\d `x` {y}.\n");  )"
            R"(// It's "Ça \"va\" | l'été (1+1)? \\d `x` {y}.")"
            "\n");
  EXPECT_EQ(afterRewording("a.cpp", R"x(R"(Too bad.)")x", "a)\"b"), R"x(R"text(a)"b)text")x");
  EXPECT_EQ(afterRewording("a.cpp", "\"Too bad.\"",
                           "What?"
                           "?!"),
            R"("What?\?!")");
  EXPECT_EQ(
      afterRewording("a.md", "| `Too bad.` |\n```text\nToo bad.\n```\nSay Too bad.", "a|`b`_"),
      "| `` a\\|`b`_ `` |\n```text\na|`b`_\n```\nSay a\\|\\`b\\`\\_");
  EXPECT_EQ(afterRewording("a.txt", "Too bad.\r\nToo bad. Really.\r\nNotToo bad."),
            std::string(kAwkward) + "\r\nToo bad. Really.\r\nNotToo bad.");

  const Table plain = Table::parse(
      afterRewording("a.toml", "a = 'Too bad.' # it's\nb = \"\"\"\nx\nToo bad.\"\"\""), "");
  EXPECT_EQ(plain.text("a"), kAwkward);
  EXPECT_EQ(plain.text("b"), std::string("x\n") + kAwkward);
  const Table rule = Table::parse(
      afterRewording("grader/assignment/mistakes/a.toml", R"(actual = '^Too bad\.$')"), "");
  EXPECT_TRUE(Pattern(rule.text("actual")).foundIn(kAwkward));
  const Table variant = Table::parse(
      afterRewording("solutions/variants/a.toml", R"(edits = [['f("Too bad.")']])"), "");
  EXPECT_EQ(variant.rows("edits")[0][0], "f(\"" + inCppString(kAwkward) + "\")");
}

TEST(Authoring, ATextOfOneWordIsNotTakenForANameOrProse) {
  EXPECT_EQ(
      rewritten("a.cpp", "bool yes = f(\"yes\");  // Say yes, as \"yes\".", {{"yes", "ja"}}).text,
      "bool yes = f(\"ja\");  // Say yes, as \"ja\".");
}

TEST(Authoring, RewordingThereAndBackKeepsWhatEveryFileMeans) {
  const ChessCopy kit;
  const Files before = readFolder(kit.path());
  const Names texts = kit.load().texts;
  const Strings pieces = split(R"(a,Z, ,é,李,",',\,|,`,$1,*,(,),{,},[,.,?,%s,#,''',//)", ',');
  std::mt19937 random(7);
  Rewording there;
  Rewording back;
  for (const auto& [name, text] : texts) {
    std::string newText = "New " + name + " ";
    for (int i = 0; i < 8; i++) {
      newText += pieces[random() % pieces.size()];
    }
    newText += text.ends_with(' ') ? ": " : ".";
    there[text] = chooseRewording(texts, name, newText).at(text);
    back[newText] = text;
  }
  rewordKit(kit.path(), there);
  for (const auto& [name, newText] : Names(kit.load().texts)) {
    EXPECT_EQ(newText, there.at(texts.at(name)));
  }
  EXPECT_EQ(kit.faults(), "");
  const Variants variants = loadVariants(kit.load());
  for (const std::vector<Variant>& kind : {variants.faulty, variants.correct}) {
    for (const Variant& variant : kind) {
      EXPECT_EQ(variant.stale, "") << variant.name;
    }
  }
  for (const auto& [file, bytes] : readFolder(kit.path())) {
    for (const auto& [name, text] : texts) {
      EXPECT_FALSE(contains(bytes, text)) << file << " still has " << text;
    }
  }
  rewordKit(kit.path(), back);
  for (const auto& [file, bytes] : readFolder(kit.path())) {
    // The converter from format 1 writes a TOML file out in one form, whatever its quotes were.
    const auto meaning = [isToml = file.ends_with(".toml")](const std::string& text) {
      return isToml ? inCurrentFormat(1, "solutions/hidden.toml", text) : text;
    };
    EXPECT_EQ(meaning(bytes), meaning(before.at(file))) << file;
  }
}

TEST(Authoring, APartOfSeveralTextsChangesThemAll) {
  const Rewording rewording =
      chooseRewording({{"a", "Error, a."}, {"b", "Error, b."}, {"c", "Fine."}}, "Error,", "Oh:");
  EXPECT_EQ(rewording,
            (Rewording{{"Error, a.", "Oh: a."}, {"Error, b.", "Oh: b."}, {"Fine.", "Fine."}}));
}

TEST(Authoring, ATextThatCannotBeGradedIsRefused) {
  const auto refusal = [](const std::string& before, const std::string& after) {
    return messageOf<UsageError>([&] {
      chooseRewording({{"a", "One."}, {"b", "Two."}}, before, after);
    });
  };
  EXPECT_TRUE(says(refusal("Three.", "x"), "b = \"Two.\""));
  EXPECT_TRUE(says(refusal("One.", "Two."), "could not tell them apart"));
  EXPECT_TRUE(says(refusal("One.", " "), "from 1 to"));
  EXPECT_TRUE(says(refusal("One.", "x\ny"), "one line"));
  EXPECT_TRUE(says(refusal("One.", "x\u00a0y"), "\\u00a0"));
}

TEST(Authoring, AFileKeepsItsEncodingAndAFailureChangesNothing) {
  const ShoutKit kit;
  const std::string page = replaceAll(readFile(kit / "docs/assignment.md"), "\n", "\r\n");
  kit.add({{"docs/assignment.md", *convertEncoding("\xef\xbb\xbf" + page, "UTF-8", "UTF-16LE")}});
  const Files before = readFolder(kit.path());
  // This one is a case's own, so the kit no longer loads once the files are in place.
  EXPECT_TRUE(
      says(messageOf<UsageError>([&] {
             rewordKit(kit.path(), {{"That is too loud.", "Hush."}, {"{too_loud}", "{lost}"}});
           }),
           "Nothing was changed"));
  EXPECT_EQ(readFolder(kit.path()), before);

  rewordKit(kit.path(), {{"That is too loud.", "Très fort."}});
  const DecodedText after = decodeText(readFile(kit / "docs/assignment.md"));
  EXPECT_EQ(after.encoding, "UTF-16LE");
  EXPECT_EQ(after.text, replaceAll(page, "That is too loud.", "Très fort."));
}

TEST(Authoring, PointsAreMovedInOneFileAndTheHandoutShowsThem) {
  const ChessCopy kit;
  kit.change("grader/assignment/assignment.toml", "points = 8", "points = 21");
  EXPECT_EQ(kit.faults(), "");
  const std::string page = handoutFiles(kit.load()).at("docs/assignment.md");
  EXPECT_TRUE(says(page, "| `color` | 21 | Field 2"));
  EXPECT_TRUE(says(page, "| `placement` | 5 | "));
  EXPECT_TRUE(says(page, "| `color` | `Error"));
  EXPECT_EQ(withPoints(page, kit.load()), page);
  EXPECT_TRUE(says(withPoints("No table.\n", kit.load()), "| `color` | 21 | Required |"));
}

TEST(Authoring, EveryDisagreementWithWhatIsGradedIsListed) {
  const ChessCopy kit;
  const std::string stub = "grader/assignment/stubs/ChessGame.cpp";
  kit.change(stub, "Error, castling is invalid.", "No such castling!");
  kit.change(stub, "TODO(client)", "TODO(server)");
  kit.change("docs/assignment.md", "Error, en passant is invalid.", "Error, en passant is wrong.");
  kit.change("docs/assignment.md", "\nIt is black's move.", "\nIt is Black's move");
  kit.change("docs/assignment.md", "each board counts alike", "two points a board");
  kit.change("docs/assignment.md", "| `status` | The", "| `state` | The");
  kit.change("grader/assignment/assignment.toml", "memory_mb = 256", "memory_mb = 128");
  kit.change("grader/assignment/assignment.toml", "points = 5\nextra_credit = true", "points = 5");
  const std::string faults = kit.faults();
  for (const char* part :
       {"has \"No such castling!\"", "TODO for server",
        "never states \"Error, en passant is invalid.\"", "has \"Error, en passant is wrong.\"",
        "has \"It is Black's move\"", "\"two points\"", "lists the step state",
        "does not list the step status", "says 256 MB", "has placement under a heading",
        "calls placement extra credit"}) {
    EXPECT_TRUE(says(faults, part));
  }
}

TEST(Authoring, NothingInAHandoutNamesAPageThatItLacks) {
  const ShoutKit kit;
  for (const Assignment& assignment : {chess(), kit.load()}) {
    const Files handout = handoutFiles(assignment);
    EXPECT_EQ(pagesThatAreLacking(handout, handout), Strings{});
  }
  const Files files = {{"a.cpp", "// See docs/a.md, and b.md."}, {"docs/a.md", "[c](c.md)"}};
  EXPECT_EQ(pagesThatAreLacking(files, files).size(), 2U);
}

}  // namespace
}  // namespace fenkit
