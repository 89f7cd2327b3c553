#include "support/kits.hpp"

#include "assignment/secrets.hpp"

namespace fenkit {
namespace {

const char* const kTinyManifest = R"toml(
format = 1
title = "Shout"
required = ["shout.cpp"]

[limits]
case_seconds = 0.5
step_seconds = 3
memory_mb = 128
output_kb = 64

[run]
program = "shout"
call = "shout"
call_with_input = "shout"

[[program]]
name = "shout"
driver = "shout_driver.cpp"
sources = ["shout.cpp"]
essential = true

[[call]]
name = "shout"
shown = 'shout("{0}")'
judged = ["answer"]

[[step]]
name = "words"
points = 6
program = "shout"
file = "shout.cpp"

[[step]]
name = "empty"
points = 4
program = "shout"
file = "shout.cpp"

[[prelude]]
needs = ["string"]
header = "strings_prelude.hpp"
runtimes = ["strings.cpp"]
)toml";

const char* const kTinyDriver = R"(
#include <string>
#include "fenkit_driver.hpp"
std::string shout(std::string text);
static std::string call(const char* const* inputs) { return shout(inputs[0]); }
static const fenkit::Offer offer("shout", call);
)";

std::string tinyCases(const std::string& values) {
  return "call = 'shout'\n[[case]]\ntag = 'any'\ninput = '{}'\nanswer = '{}!'\nvalues = " + values;
}

}  // namespace

fs::path sourceFolder() {
  return KIT_HOME;
}

fs::path buildFolder() {
  return BUILD_FOLDER;
}

const Assignment& chess() {
  static const Assignment assignment = loadAssignment(sourceFolder());
  return assignment;
}

Files referenceWork() {
  Files files = loadReference(chess());
  std::erase_if(files, [](const auto& file) { return !chess().file(file.first)->required; });
  return files;
}

Files withEdit(Files files, const std::string& before, const std::string& after,
               const std::string& file) {
  EXPECT_TRUE(says(files[file], before));
  files[file] = replaceAll(files[file], before, after);
  return files;
}

Submission submissionOf(const Files& files, const Assignment& assignment) {
  Upload upload;
  upload.sources = files;
  return findSubmission(upload, assignment);
}

Record gradeChess(const Files& files) {
  static Grader grader(chess(), {});
  return grader.grade(submissionOf(files));
}

const StepResult& stepOf(const Record& record, const std::string& name) {
  const auto step = std::find_if(record.steps.begin(), record.steps.end(),
                                 [&](const StepResult& each) { return each.name == name; });
  return record.steps.at(static_cast<size_t>(step - record.steps.begin()));
}

Files prefixed(const std::string& prefix, const Files& files) {
  Files renamed;
  for (const auto& [name, text] : files) {
    renamed[prefix + name] = text;
  }
  return renamed;
}

std::string sourceThatIncludes(const std::string& path) {
  return "#define WANTED \"" + path + "\"\n#include WANTED\n";
}

std::string hostileText(std::mt19937& random, size_t longest) {
  static const Strings pieces = [] {
    Strings all = split(
        "a|Z|7| |,|;|\t|\n|\r|\"|'|=|+|-|@|\\|/|..|<|>|&|</script>|<!--|]]>|$(x)|"
        "\x1b[31m|\x7f|\xff|\xc3|é|李|＝|\u2028|\u00a0|\uffff|con|*",
        '|');
    append(all, {std::string(1, '\0'), "|", {'\xe2', '\x80', '\xae'}});
    return all;
  }();
  std::string text;
  for (size_t left = random() % (longest + 1); left > 0; left--) {
    text += pieces[random() % pieces.size()];
  }
  return text;
}

void Folder::add(const Files& files) const {
  for (const auto& [name, text] : files) {
    writeFile(path() / name, text);
  }
}

TinyKit::TinyKit() {
  for (const std::string folder : {"grader/cpp/harness/", "grader/assignment/fast/"}) {
    add(prefixed(folder, readFolder(sourceFolder() / folder)));
  }
  const std::string stub = "#include <string>\nstd::string shout(std::string) { return {}; }\n";
  add({{"grader/assignment/assignment.toml", kTinyManifest},
       {"grader/assignment/drivers/shout_driver.cpp", kTinyDriver},
       {"grader/assignment/cases/words.toml", tinyCases("['a', 'bc', 'def']")},
       {"grader/assignment/cases/empty.toml", tinyCases("['']")},
       {"grader/assignment/stubs/shout.cpp", stub},
       {"exercises/shout.cpp", stub},
       {"solutions/shout.cpp", work().at("shout.cpp")}});
}

Files TinyKit::work(const std::string& statements) {
  return {{"shout.cpp",
           "#include <string>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
           "std::string shout(std::string text) {\n" +
               statements + "\nreturn text + '!';\n}\n"}};
}

}  // namespace fenkit
