// The lexer and the outline, on code that parses and on code that does not.
#include <random>

#include "instructor/class/code_shape.hpp"
#include "support/kits.hpp"
#include "support/outline_checks.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

Strings tokenTexts(std::string_view source) {
  Strings texts;
  Lexer lexer(source);
  while (const std::optional<Token> token = lexer.next()) {
    texts.push_back(std::string(token->text) + (token->isUnclosed ? "<unclosed>" : ""));
  }
  return texts;
}

Strings functionNamesIn(std::string_view source) {
  Strings names;
  for (const Function& function : outlineOf(source).functions) {
    names.push_back(function.qualifiedName());
  }
  return names;
}

// The smallest statement around the first `mark`, in a function that has `body`.
std::string statementAtMark(const std::string& body, const std::string& mark) {
  const std::string source =
      "void f() {\n  first();\n" + body + "\n  last();\n}\n\nint g() {\n  return 1;\n}\n";
  const Outline outline = outlineOf(source);
  EXPECT_EQ(functionNamesIn(source), (Strings{"f", "g"})) << body;
  EXPECT_EQ(outline.functions.at(0).body.parts.back().span.of(source), "last();") << body;
  return outline.statementsAround({source.find(mark), 0}).back()->span.of(source);
}

TEST(Lexer, ReadsLiteralsCommentsAndNumbersAsTheCompilerDoes) {
  EXPECT_EQ(tokenTexts("n = 1'000 + 'a';"), (Strings{"n", "=", "1'000", "+", "'a'", ";"}));
  EXPECT_EQ(tokenTexts("u8R\"x()\"\n//)x\"s"), (Strings{"u8R\"x()\"\n//)x\"", "s"}));
  EXPECT_EQ(tokenTexts(R"(BAR"(" "\"" '\'')"), (Strings{"BAR", "\"(\"", R"("\"")", R"('\'')"}));
  EXPECT_EQ(tokenTexts("a::b->c // d \\\r\n e\n/*/ */f"),
            (Strings{"a", "::", "b", "->", "c", "// d \\\r\n e", "/*/ */", "f"}));
}

TEST(Lexer, EndsWhatNeverClosesWithItsLine) {
  EXPECT_EQ(tokenTexts("\"a;\nb"), (Strings{"\"a;<unclosed>", "b"}));
  EXPECT_EQ(tokenTexts("don't\nb"), (Strings{"don", "'t<unclosed>", "b"}));
  EXPECT_EQ(tokenTexts("/* a\nb"), (Strings{"/* a<unclosed>", "b"}));
  EXPECT_EQ(tokenTexts("R\"(a\";\nb"), (Strings{"R\"(a\";<unclosed>", "b"}));
}

TEST(Lexer, LetsTheCopyFinderSeeThroughDigitSeparators) {
  const std::string source =
      "int f(int a) { return a * 1'000; }\nint g(int b) { return b + 'x'; }\n";
  EXPECT_EQ(shapeOf(source, {}).hash, shapeOf(replaceAll(source, "b", "other"), {}).hash);
  EXPECT_EQ(shapeOf(source, {}).tokens, 22U);
}

TEST(LineIndex, ConvertsBothWaysAndStaysInTheText) {
  const LineIndex lines("ab\n\ncd");
  EXPECT_EQ(lines.lineCount(), 3U);
  EXPECT_EQ(lines.lineAt(2), 1U);
  EXPECT_EQ(lines.lineAt(6), 3U);
  EXPECT_EQ(lines.offsetAt(3, 2), 5U);
  EXPECT_EQ(lines.offsetAt(1, 0), 0U);
  EXPECT_EQ(lines.offsetAt(9, 9), 6U);
}

TEST(Outline, NamesEachFunctionClassAndDeclaration) {
  const std::string source = R"(#include <a>
namespace {
const regex kWord("a(");
auto twice = [](int n) { return 2 * n; };
template <typename T>
std::function<void(int)> make(T t) { return {}; }
}
class Dog : public Pet {
 public:
  Dog() : age_{1}, name_("x") {}
  ~Dog() override = default;
  bool operator<(const Dog& other) const { return true; }
  int age() const;
  enum Size { kSmall };
 private:
  int age_;
};
std::string
Dog::name() const noexcept
{
  struct Local { int one() { return 1; } };
}
)";
  EXPECT_EQ(functionNamesIn(source), (Strings{"make", "Dog::Dog", "Dog::operator<", "Dog::name"}));
  const Outline outline = outlineOf(source);
  EXPECT_EQ(outline.functions[1].head.of(source), "Dog()");
  EXPECT_EQ(outline.functions[1].initializers.of(source), ": age_{1}, name_(\"x\")");
  EXPECT_EQ(outline.functions[3].type.of(source), "std::string");
  Strings declared;
  for (const Declaration& each : outline.declarations) {
    declared.push_back(each.function ? each.function->qualifiedName() : each.span.of(source));
  }
  EXPECT_EQ(declared,
            (Strings{"const regex kWord(\"a(\");", "auto twice = [](int n) { return 2 * n; };",
                     "Dog::~Dog", "Dog::age", "enum Size { kSmall };", "int age_;"}));
  EXPECT_EQ(outline.declarationAround(source.find("age_;"))->owner, "Dog");
  EXPECT_TRUE(outline.classes.at(0).span.of(source).ends_with("int age_;\n}"));
}

TEST(Outline, FindsTheSmallestStatementAroundAnError) {
  for (const auto& [body, statement] : std::vector<std::pair<std::string, std::string>>{
           {"  if (a) {\n    b(@);\n  } else c();", "b(@);"},
           {"  for (int i = 0; i < @; i++) b();", "for (int i = 0; i < @; i++) b();"},
           {"  out << a\n      << @;", "out << a\n      << @;"},
           {"  int a = @1\n  b();", "int a = @1"},
           {"  now print the @ ranks.", "now print the @ ranks."},
           {"  I don't know @", "I don't know @"},
           {"  ... @", "... @"},
           {"  for each @ rank {\n    b();\n  }", "for each @ rank {\n    b();\n  }"},
           {"  String[] a = @b.split(\"/\");", "String[] a = @b.split(\"/\");"},
           {"  out << \"@a;", "out << \"@a;"},
           {"  /* @a", "/* @a"},
           {"  b(c(@);", "b(c(@);"},
           {"  if (a(@) {\n    b();\n  }", "if (a(@) {\n    b();\n  }"},
           {"  if (a)@) {\n    b();\n  }", "if (a)@) {\n    b();\n  }"},
           {"  if (a == \"@) {\n    b();\n  }", "if (a == \"@) {\n    b();\n  }"},
           {"  while (@) {\n    if (b) {\n      c();\n  }",
            "while (@) {\n    if (b) {\n      c();\n  }"},
           {"  while (@) {\n    b();", "while (@) {\n    b();"},
           {"  while (@)\n    b();\n    c();\n  }", "while (@)\n    b();\n    c();\n  }"}}) {
    EXPECT_EQ(statementAtMark(body, "@"), statement);
  }
}

TEST(Outline, EndsAFunctionOrAClassWhereItsLayoutDoes) {
  const Strings both = {"A::f", "A::g"};
  EXPECT_EQ(functionNamesIn("class A {\n  void f() {\n    a();\n  void g() {}\n};"), both);
  EXPECT_EQ(functionNamesIn("class A {\n  void f() {\n    a();\n    }\n  }\n  void g() {}\n};"),
            both);
  EXPECT_EQ(functionNamesIn("void A::f() {\nif (a) {\nb();\n}\nvoid A::g() {\nc();\n}"), both);
  EXPECT_EQ(functionNamesIn("void A::f()\n  a();\n}\nfinish this\nvoid A::g() {\n  if (a"), both);
  EXPECT_EQ(functionNamesIn("class A {\n  void f() {\n    a();\n};\nvoid g() {}"),
            (Strings{"A::f", "g"}));
  EXPECT_EQ(functionNamesIn("class A {\n  void f() {}\nvoid g() {}"), (Strings{"A::f", "g"}));
  EXPECT_FALSE(outlineOf("class A {\n  int a;\nvoid g() {}").classes.at(0).isClosed);
}

Files rightSources() {
  Files sources = readFolder(sourceFolder() / "solutions");
  std::erase_if(sources, [](const auto& file) {
    return !file.first.ends_with("pp") || contains(file.first, "slipped");
  });
  return sources;
}

TEST(Outline, ReadsEveryRightSolutionAsWhole) {
  size_t functions = 0;
  for (const auto& [name, source] : rightSources()) {
    for (const Function& function : outlineOf(source).functions) {
      EXPECT_TRUE(function.bracesPair && isWholeThroughout(function.body))
          << name << " " << function.name;
      functions++;
    }
  }
  EXPECT_GT(functions, 20U);
}

TEST(Outline, DamageToOneLineLeavesTheOtherFunctionsAlone) {
  const Strings damage = {"{", "}", "(", ")", "[", "\"", "'", ";", " it isn't done ", " if (a) {"};
  std::mt19937 random(1);
  size_t tried = 0;
  for (const auto& [name, source] : rightSources()) {
    const std::vector<Function> before = outlineOf(source).functions;
    const LineIndex lines(source);
    for (size_t round = 0; round < 30 * before.size(); round++) {
      const size_t hurt = random() % before.size();
      const Span body = before[hurt].body.span;
      const size_t at = body.at + random() % body.size;
      const size_t line = lines.lineAt(at);
      if (line == lines.lineAt(body.at) || line == lines.lineAt(body.end()) ||
          contains(" \n", source.substr(at, 1))) {
        continue;
      }
      const std::string damaged =
          std::string(source).replace(at, random() % 2, damage[random() % damage.size()]);
      const std::vector<Function> after = outlineOf(damaged).functions;
      const std::string where = name + ": " + LineIndex(damaged).line(line).of(damaged);
      ASSERT_EQ(after.size(), before.size()) << where;
      for (size_t i = 0; i < after.size(); i++) {
        EXPECT_TRUE(i == hurt || after[i].span().of(damaged) == before[i].span().of(source))
            << where;
      }
      tried++;
    }
  }
  EXPECT_GT(tried, 200U);
}

TEST(Outline, KeepsItsRangesInOrderOnAnyText) {
  const Strings pieces = split(
      "{|}|(|)|[|]|;|\n|\n  |\n    | |if |else |for |do |while |try |catch |case |:|::|class A |"
      "namespace |void f() |operator|template <|>|a |\"|'|R\"(|/*|*/|//|#|\\|1'0|~|=",
      '|');
  std::mt19937 random(2);
  for (int round = 0; round < 3000; round++) {
    std::string source;
    for (size_t count = random() % 60; count > 0; count--) {
      source += pieces[random() % pieces.size()];
    }
    ASSERT_TRUE(hasSoundOutline(source)) << source;
  }
}

TEST(Outline, SurvivesDeepNesting) {
  for (const char* piece : {"{", "(", "if (a) ", "namespace {", "a(){\n", "do ", "R\"a(\n"}) {
    EXPECT_TRUE(hasSoundOutline("void f() {" + join(Strings(10'000, piece), ""))) << piece;
  }
}

}  // namespace
}  // namespace fenkit
