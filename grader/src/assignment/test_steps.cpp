#include "assignment/test_steps.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

#include "syntax/code_tokens.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

constexpr size_t kShownInputLines = 6;
constexpr size_t kShownInputBytes = 240;
const char* const kTestListener = "fenkit_test_listener.cpp";

// Paths from the kit's home, in order, with 2.in before 10.in.
Strings pathsIn(const std::string& folder, const fs::path& home) {
  Strings paths;
  std::error_code none;
  for (const auto& entry : fs::directory_iterator(home / folder, none)) {
    if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.')) {
      paths.push_back(fs::path(folder) / entry.path().filename());
    }
  }
  const auto padded = [](const std::string& path) {
    static const Pattern number(R"(\d+)");
    static const Pattern lastDigits(R"(0*(\d{9}))");
    return lastDigits.replace(number.replace(path, "000000000$0"), "$1") + path;
  };
  std::ranges::sort(paths, {}, padded);
  return paths;
}

// Of `files`, the sources that may be linked with a main() from elsewhere.
Strings librarySourcesIn(const Files& files) {
  Strings sources;
  for (const auto& [name, text] : files) {
    if (isSourceName(name) && !definesMain(text) && testsIn(text).empty()) {
      sources.push_back(name);
    }
  }
  return sources;
}

class TestStepReader {
 public:
  TestStepReader(const Table& table, const KitReader& read, Assignment& assignment, Step& step)
      : table_(table),
        read_(read),
        assignment_(assignment),
        step_(step),
        sources_(table.has("sources") ? table.texts("sources") : assignment.requiredSources()) {
    call_.name = "step " + step.name;
    call_.shown = "{0}";
  }

  void readSuite(const std::string& folder, const std::string& suite) {
    call_.kind = Call::Kind::GoogleTest;
    call_.judged = {Channel::Answer};
    Files code;
    for (const bool hidden : {false, true}) {
      Strings paths = pathsIn(hidden ? "solutions/" + folder : folder, assignment_.home);
      std::erase_if(paths, std::not_fn(isCodeName));
      for (const std::string& path : paths) {
        code[fs::path(path).filename()] = withFlatIncludes(read_(path), assignment_);
      }
      for (const std::string& path : paths) {
        for (const TestName& test : testsIn(isSourceName(path) ? read_(path) : "")) {
          if (test.suite == suite) {
            CaseGroup& group = addCase(path + " " + test.full(), test.full(), hidden);
            group.program = addProgram(testProgramOf(path, code, hidden), hidden);
            group.hasInstances = test.hasInstances;
            group.expected[Channel::Answer] = "passed";
          }
        }
      }
    }
    finish("the suite " + suite + " in " + folder);
  }

  // A warm-up's tests stand in its first source. A student can change them, so they earn nothing.
  void readOwnSuite(const std::string& suite) {
    call_.kind = Call::Kind::GoogleTest;
    call_.judged = {Channel::Answer};
    Program program = testProgramOf("", {}, false);
    program.tests = sources_[0];
    program.givenSources = {kTestListener};
    step_.program = addProgram(program, false);
    for (const TestName& test : testsIn(assignment_.file(program.tests)->stub)) {
      if (test.suite == suite) {
        addCase(test.full(), test.full(), false).expected[Channel::Answer] = "passed";
      }
    }
    finish("the suite " + suite + " in " + program.tests);
  }

  void readInputs(const std::string& folder) {
    call_.kind = Call::Kind::InputFile;
    call_.judged = {Channel::Stdout, Channel::Answer};
    call_.tolerance = table_.has("tolerance") ? table_.number("tolerance", 0, 1000) : 0;
    // The right words in another layout or case, or the right output with another exit status.
    step_.nearMisses = {
        {Channel::Stdout, {{{Pattern(R"(\s+)"), " "}, {Pattern("^ | $"), ""}}, true}},
        {Channel::Answer, {{{Pattern(R"(\d+)"), ""}}}}};
    if (sources_.empty() && !wholeProgramOf({}, assignment_).hasGivenMain) {
      table_.fail("a program needs a source with main(), and there is none");
    }
    step_.program = addProgram(wholeProgramOf(sources_, assignment_), false);
    for (const bool hidden : {false, true}) {
      for (const std::string& path :
           pathsIn(hidden ? "solutions/" + folder : folder, assignment_.home)) {
        if (path.ends_with(".in")) {
          readInputCase(path.substr(0, path.size() - 3), hidden);
        }
      }
    }
    finish(folder + "/*.in");
  }

 private:
  CaseGroup& addCase(const std::string& tag, const std::string& shown, bool hidden) {
    CaseGroup& group = (hidden ? step_.hiddenGroups : step_.groups).emplace_back();
    group.call = call_.name;
    group.tag = tag;
    group.hidden = hidden;
    group.inputs = {shown};
    group.values = {"{}"};
    group.expectedAsIs = true;
    return group;
  }

  std::string addProgram(Program program, bool hidden) {
    program.name += hidden || !table_.has("sources") ? "" : " for " + step_.name;
    std::string name = program.name;
    if (std::ranges::find(assignment_.programs, name, &Program::name) ==
        assignment_.programs.end()) {
      assignment_.programs.push_back(std::move(program));
    }
    return name;
  }

  Program testProgramOf(const std::string& path, Files code, bool hidden) const {
    Program program;
    program.name = path;
    program.tests = fs::path(path).filename();
    program.isSecret = hidden;
    if (assignment_.file(program.tests) != nullptr || assignment_.given.contains(program.tests)) {
      table_.fail(path + " has the name of a file that students get. Rename it");
    }
    // A file that holds nothing but main() serves all test files that have none.
    const std::string tests = code[program.tests];
    std::erase_if(code, [&](const auto& file) {
      return isSourceName(file.first) && file.first != program.tests &&
             !testsIn(file.second).empty();
    });
    program.givenSources = {program.tests};
    for (const auto& [name, text] : code) {
      if (isSourceName(name) && !definesMain(tests) && definesMain(text)) {
        program.givenSources = {program.tests, name};
      }
    }
    append(program.givenSources, librarySourcesIn(code));
    append(program.givenSources, librarySourcesIn(assignment_.given));
    program.sources = sources_;
    // The student's own main() is for other steps, unless all of their code is in its file.
    std::erase_if(program.sources, [&](const std::string& name) {
      return sources_.size() > 1 && definesMain(assignment_.file(name)->stub);
    });
    for (Strings* sources : {&program.sources, &program.givenSources}) {
      std::erase_if(*sources, [&](const std::string& name) {
        return Pattern(R"((?m)^\s*#\s*include\s*"\Q)" + name + R"(\E")").foundIn(tests);
      });
    }
    program.givenSources.emplace_back(kTestListener);
    program.ownFiles = std::move(code);
    program.ownFiles[kTestListener] = assignment_.harness.at(kTestListener);
    program.hasGivenMain = true;
    program.libraries = {"gtest_main", "gtest"};
    for (const auto& [name, text] : program.ownFiles) {
      if (contains(text, "gmock/gmock.h")) {
        program.libraries = {"gtest_main", "gmock", "gtest"};
      }
    }
    append(program.libraries, assignment_.libraries);
    return program;
  }

  void readInputCase(const std::string& stem, bool hidden) {
    const auto readIfThere = [&](const char* ending, const char* otherwise) {
      return fs::exists(assignment_.home / (stem + ending)) ? trim(read_(stem + ending))
                                                            : otherwise;
    };
    if (!fs::exists(assignment_.home / (stem + ".out"))) {
      table_.fail(fmt::format(
          "{0}.in has no .out. To write it: fenkit run --dir solutions < {0}.in > {0}.out", stem));
    }
    const std::string arguments = readIfThere(".args", "");
    const std::string status = readIfThere(".exit", "0");
    if (!Pattern(R"(^(0|[1-9]\d{0,2})$)").foundIn(status)) {
      table_.fail(stem + ".exit must hold an exit status, such as 1");
    }
    const std::string command = "./program " + arguments + (arguments.empty() ? "" : " ");
    CaseGroup& group = addCase(
        stem, hidden ? fs::path(stem).filename().string() : command + "< " + stem + ".in", hidden);
    static const Pattern singleQuoted(R"re("(?:\\.|[^"\\])*"(*SKIP)(*FAIL)|'([^'"\\]*)')re");
    std::istringstream words(singleQuoted.replace(arguments, "\"$1\""));
    for (std::string word; words >> std::quoted(word);) {
      group.arguments.push_back(word);
    }
    group.standardInput = read_(stem + ".in");
    group.expected = {{Channel::Stdout, read_(stem + ".out")},
                      {Channel::Answer, "exit status " + status}};
    Strings lines = splitLines(group.standardInput.substr(0, kShownInputBytes));
    const bool isCut =
        lines.size() > kShownInputLines || group.standardInput.size() > kShownInputBytes;
    lines.resize(std::min(lines.size(), kShownInputLines));
    group.rule = fmt::format(
        "It must print {}.out for {}", stem,
        lines.empty() ? "an empty input."
                      : (isCut ? "an input that starts:\n" : "this input:\n") + join(lines, "\n"));
  }

  void finish(const std::string& where) {
    // A handout lacks the hidden ones.
    if (step_.groups.empty() && step_.hiddenGroups.empty() &&
        fs::exists(assignment_.solutionsFolder())) {
      table_.fail("there are no tests for " + where);
    }
    if (step_.program.empty()) {
      const std::vector<CaseGroup>& groups =
          step_.groups.empty() ? step_.hiddenGroups : step_.groups;
      step_.program = groups.empty() ? addProgram(wholeProgramOf(sources_, assignment_), false)
                                     : groups[0].program;
    }
    step_.runsEachCaseApart = true;
    assignment_.calls[call_.name] = call_;
  }

  const Table& table_;
  const KitReader& read_;
  Assignment& assignment_;
  Step& step_;
  Strings sources_;
  Call call_;
};

}  // namespace

std::vector<TestName> testsIn(const std::string& source) {
  static const Pattern switchedOff(
      R"((?ms)^[ \t]*#[ \t]*if[ \t]+0\b.*?^[ \t]*#[ \t]*(endif|else))");
  const std::string code = switchedOff.replace(source, "");
  const CodeTokens tokens(code);
  std::vector<TestName> tests;
  for (size_t i = 0; i < tokens.size(); i++) {
    if (tokens[i].isOneOf("TEST TEST_F GTEST_TEST TEST_P TYPED_TEST TYPED_TEST_P") &&
        tokens.is(i + 1, "(") && tokens.is(i + 3, ",") && tokens.is(i + 5, ")") &&
        !tokens[i + 2].text.starts_with("DISABLED_") &&
        !tokens[i + 4].text.starts_with("DISABLED_")) {
      tests.push_back({std::string(tokens[i + 2].text), std::string(tokens[i + 4].text),
                       tokens[i].isOneOf("TEST_P TYPED_TEST TYPED_TEST_P")});
    }
  }
  return tests;
}

bool isInstanceOf(const std::string& listed, const std::string& test) {
  const Strings halves = split(listed, '.');
  const Strings wanted = split(test, '.');
  return halves.size() == 2 && hasItem(split(halves[0], '/'), wanted[0]) &&
         split(halves[1], '/')[0] == wanted[1];
}

std::string withFlatIncludes(const std::string& source, const Assignment& assignment) {
  static const Pattern include(
      R"re((?m)^([ \t]*#[ \t]*include[ \t]*)["<]([^">\n]*/)?([^/">\n]+)([">]))re");
  std::string flat = source;
  const auto matches = include.findAll(source);
  for (auto match = matches.rbegin(); match != matches.rend(); ++match) {
    const std::string name = (*match)[3].of(source);
    const std::string folder = (*match)[2].of(source);
    const bool isOurs = assignment.file(name) != nullptr || assignment.given.contains(name);
    if (folder.starts_with('.') || (isOurs && (folder.empty() || (*match)[4].of(source) == "\""))) {
      flat.replace((*match)[0].at, (*match)[0].size, (*match)[1].of(source) + '"' + name + '"');
    }
  }
  return flat;
}

Program wholeProgramOf(const Strings& sources, const Assignment& assignment) {
  Program program{"program", "", sources, assignment.libraries, true};
  program.givenSources = librarySourcesIn(assignment.given);
  std::stable_partition(
      program.sources.begin(), program.sources.end(),
      [&](const std::string& name) { return definesMain(assignment.file(name)->stub); });
  const bool studentHasMain =
      !sources.empty() && definesMain(assignment.file(program.sources[0])->stub);
  for (const auto& [name, text] : assignment.given) {
    if (!studentHasMain && !program.hasGivenMain && isSourceName(name) && definesMain(text)) {
      program.hasGivenMain = true;
      program.givenSources.push_back(name);
    }
  }
  return program;
}

void readTestStep(const Table& table, const KitReader& read, Assignment& assignment, Step& step) {
  TestStepReader reader(table, read, assignment, step);
  if (assignment.isWarmUps() && !table.texts("sources").empty() && !table.has("tests")) {
    reader.readOwnSuite(table.text("test_suite"));
  } else if (table.has("test_suite")) {
    reader.readSuite(table.text("tests"), table.text("test_suite"));
  } else {
    reader.readInputs(table.text("tests"));
  }
}

}  // namespace fenkit
