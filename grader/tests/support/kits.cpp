#include "support/kits.hpp"

#include "assignment/secrets.hpp"

namespace fenkit {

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
  return findSubmission(files, assignment);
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

ShoutKit::ShoutKit() : Folder(readFolder(sourceFolder() / "grader/tests/shout")) {}

TinyKit::TinyKit() {
  const Pattern extraCredit(
      R"((?m)^(optional .*|\[\[\w+\]\]\nname = "chant"(\n.+)*|.*`chant`.*)\n)");
  for (const char* name : {"grader/assignment/assignment.toml", "docs/assignment.md"}) {
    add({{name, replaceAll(extraCredit.replace(readFile(path() / name), ""), "too_loud =", "#")}});
  }
  fs::remove(path() / "solutions/harmless.toml");
  for (const char* folder : {"exercises", "solutions", "grader/assignment/stubs"}) {
    fs::remove(path() / folder / "chant.cpp");
  }
}

Files TinyKit::work(const std::string& statements) {
  return {{"shout.cpp",
           "#include <string>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
           "std::string shout(std::string text) {\n" +
               statements + "\nreturn text + '!';\n}\n"}};
}

}  // namespace fenkit
