#include "instructor/authoring/new_assignment.hpp"

#include <fmt/format.h>

#include "assignment/test_steps.hpp"
#include "instructor/authoring/assignment_page.hpp"
#include "intake/file_names.hpp"
#include "support/errors.hpp"
#include "support/json.hpp"
#include "support/unicode.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

constexpr size_t kPointsInAll = 100;
const std::string kStubsFolder = "grader/assignment/stubs/";

// A string or a list of JSON is one of TOML too.
std::string inToml(const Json& value) {
  return replaceAll(jsonText(value, -1), "\",\"", "\", \"");
}

}  // namespace

NewAssignment::NewAssignment(const fs::path& folder)
    : folder_(folder), title_(fs::weakly_canonical(folder / "any").parent_path().filename()) {
  for (const char* needed : {"stubs", "solution", "tests"}) {
    if (!fs::is_directory(folder / needed)) {
      throw UsageError(fmt::format("There is no folder {}. It takes stubs/, solution/ and tests/.",
                                   (folder / needed).string()));
    }
  }
  for (const std::string top : {"stubs", "solution", "given", "tests"}) {
    for (const auto& [name, bytes] : readFolder(folder / top)) {
      const std::string path = fs::path(top) / name;
      if (withoutClutter(path) != path) {
        continue;
      }
      if (top == "tests") {
        addTest(path, bytes);
      } else if (top == "given") {
        files_[given_.emplace_back("client/" + name)] = bytes;
      } else {
        addCode(path, top == "stubs" ? kStubsFolder : "solutions/", bytes);
      }
    }
  }
  pairStubsWithSolution();
  if (steps_.empty()) {
    throw UsageError((folder / "tests").string() + " has no GoogleTest test, and no .in file.");
  }
  // Students start with the steps whose tests they can see.
  std::stable_partition(steps_.begin(), steps_.end(), std::mem_fn(&NewStep::hasVisibleTest));
  const std::string page = plainText(tryReadFile(folder / "README.md").value_or(""));
  title_ = trim(Pattern(R"(\A\s*# +(.+))").search(page).value_or(Strings{"", title_})[1]);
  files_[kAssignmentPage] =
      page.empty() ? "# " + title_ + "\n\nFill in " + joinWithAnd(required_) + ", in exercises/.\n"
                   : page;
}

void NewAssignment::addCode(const std::string& path, const std::string& kitFolder,
                            const std::string& bytes) {
  if (!isCodeName(path)) {
    leftOut_.push_back(path);
  } else if (!files_.emplace(kitFolder + baseName(path), plainText(bytes)).second) {
    throw UsageError(fmt::format("{} has the name of another file. Students get one flat folder.",
                                 (folder_ / path).string()));
  } else if (kitFolder == kStubsFolder) {
    required_.push_back(baseName(path));
  }
}

void NewAssignment::addTest(const std::string& path, const std::string& bytes) {
  const bool isHidden = path.starts_with("tests/hidden/");
  const std::string visible =
      isHidden ? "tests" + path.substr(std::size("tests/hidden") - 1) : path;
  const bool hasInput = fs::exists(folder_ / fs::path(path).replace_extension(".in"));
  const std::string ending = fs::path(path).extension();
  if (!isCodeName(path) && !(hasInput && hasItem({".in", ".out", ".args", ".exit"}, ending))) {
    leftOut_.push_back(path);
    return;
  }
  files_[(isHidden ? "solutions/" : "") + visible] = bytes;
  if (ending == ".in") {
    countTest(folderOf(visible), "", isHidden);
  }
  for (const TestName& test : testsIn(isSourceName(path) ? plainText(bytes) : "")) {
    countTest(folderOf(visible), test.suite, isHidden);
  }
}

void NewAssignment::countTest(const std::string& folder, const std::string& suite, bool isHidden) {
  auto step = std::ranges::find_if(
      steps_, [&](const NewStep& each) { return each.folder == folder && each.suite == suite; });
  if (step == steps_.end()) {
    const std::string plain = !suite.empty()      ? suite
                              : folder == "tests" ? "output"
                                                  : baseName(folder);
    std::string name = plain;
    for (int i = 2; std::ranges::count(steps_, name, &NewStep::name) > 0; i++) {
      name = fmt::format("{}-{}", plain, i);
    }
    step = steps_.insert(step, {name, folder, suite});
  }
  step->tests++;
  step->hasVisibleTest |= !isHidden;
}

void NewAssignment::pairStubsWithSolution() {
  if (required_.empty()) {
    throw UsageError((folder_ / "stubs").string() + " has no C or C++ file.");
  }
  for (const std::string& name : required_) {
    // The reference may do with a header as students get it.
    if (files_.emplace("solutions/" + name, files_[kStubsFolder + name]).second &&
        isSourceName(name)) {
      throw UsageError(fmt::format("There is no {}, the solution to stubs/{}.",
                                   (folder_ / "solution" / name).string(), name));
    }
    if (const auto twin = std::ranges::find(given_, name, baseName); twin != given_.end()) {
      throw UsageError(fmt::format("{} is in both stubs/ and given/ of {}. Keep one of the two.",
                                   name, folder_.string()));
    }
  }
  std::erase_if(files_, [&](const auto& file) {
    const std::string name = baseName(file.first);
    const bool lacksStub = folderOf(file.first) == "solutions" && !hasItem(required_, name);
    if (lacksStub && std::ranges::count(given_, name, baseName) == 0) {
      throw UsageError(
          fmt::format("{} has no stub. Add stubs/{}, which may be empty, or move it to given/.",
                      (folder_ / "solution" / name).string(), name));
    }
    return lacksStub;
  });
  // The first source keeps its main(), even if its stub has none.
  std::stable_partition(required_.begin(), required_.end(), [&](const std::string& name) {
    return definesMain(files_["solutions/" + name]);
  });
}

void NewAssignment::addReferenceResult(const std::string& stem, const std::string& output,
                                       const std::string& exitStatus) {
  files_.emplace(stem + ".out", output);
  if (!exitStatus.empty() && exitStatus != "0") {
    files_.emplace(stem + ".exit", exitStatus + "\n");
  }
}

// Each step gets a point, and the rest go by the number of tests.
std::string NewAssignment::stepsText(const NewSettings& settings) const {
  size_t testsLeft = 0;
  for (const NewStep& step : steps_) {
    testsLeft += step.tests;
  }
  const size_t least = steps_.size() <= kPointsInAll ? 1 : 0;
  size_t pointsLeft = kPointsInAll - least * steps_.size();
  std::string text;
  for (const NewStep& step : steps_) {
    const size_t share = (pointsLeft * step.tests + testsLeft / 2) / std::max<size_t>(testsLeft, 1);
    pointsLeft -= share;
    testsLeft -= step.tests;
    text += fmt::format("\n[[step]]\nname = {}\npoints = {}\ntests = {}\n", inToml(step.name),
                        least + share, inToml(step.folder));
    if (!step.suite.empty()) {
      text += "test_suite = " + inToml(step.suite) + "\n";
    } else if (settings.tolerance > 0) {
      text += fmt::format("tolerance = {}\n", settings.tolerance);
    }
    const auto file = std::ranges::find_if(required_, [&](const std::string& name) {
      return isSourceName(name) &&
             contains(lowerCase(step.name), lowerCase(fs::path(name).stem().string()));
    });
    if (file != required_.end() && std::ranges::count_if(required_, isSourceName) > 1) {
      text += "file = " + inToml(*file) + "\n";
    }
  }
  return text;
}

Files NewAssignment::kit(const NewSettings& settings) const {
  Files kit = files_;
  Strings libraries = settings.libraries;
  for (const auto& [path, bytes] : files_) {
    if (path.ends_with(".in")) {
      kit.emplace(fs::path(path).replace_extension(".out"), "");
    }
    if (isCodeName(path) && contains(bytes, "boost/regex.hpp")) {
      addOnce(libraries, "boost_regex");
    }
  }
  const bool isC =
      std::ranges::any_of(required_, [](const auto& name) { return name.ends_with(".c"); });
  kit["grader/assignment/assignment.toml"] =
      fmt::format(R"(# After a change, run: fenkit verify
format = {}
title = {}
required = {}
given = {}

standard = {}
flags = {}
libraries = {}
leaks_fail = {}
thorough_verify = false  # With true, `verify` also wants a TODO for each step, and tests your tests.

[limits]
case_seconds = {}
)",
                  kAssignmentFormat, inToml(title_), inToml(required_), inToml(given_),
                  inToml(!settings.standard.empty() ? settings.standard
                         : isC                      ? "gnu17"
                                                    : "c++17"),
                  inToml(settings.flags), inToml(libraries), settings.leaksFail,
                  settings.caseSeconds) +
      stepsText(settings);
  return kit;
}

}  // namespace fenkit
