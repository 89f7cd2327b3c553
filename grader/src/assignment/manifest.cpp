// Reads grader/assignment/assignment.toml and the files that it names.
#include <fmt/format.h>

#include "assignment/assignment.hpp"
#include "assignment/cases.hpp"
#include "assignment/old_formats.hpp"
#include "assignment/test_steps.hpp"
#include "support/hash.hpp"
#include "support/places.hpp"
#include "support/stopwatch.hpp"
#include "support/unicode.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxBaseInputs = 500;

class ManifestReader {
 public:
  ManifestReader(const fs::path& home, const std::string& subfolder)
      : folder_(fs::path("grader/assignment") / subfolder / "") {
    assignment_.home = home;
    assignment_.subfolder = subfolder;
  }

  Assignment read() {
    const Table manifest = readManifest();
    manifest.allowOnly({"format",
                        "title",
                        "required",
                        "optional",
                        "given",
                        "libraries",
                        "limits",
                        "run",
                        "program",
                        "call",
                        "step",
                        "prelude",
                        "expectation",
                        "texts",
                        "frame",
                        "near_miss",
                        "weigh_each_case",
                        "thorough_verify",
                        "standard",
                        "flags",
                        "leaks_fail"});
    assignment_.title = manifest.text("title");
    assignment_.texts = manifest.names("texts");
    assignment_.libraries = manifest.texts("libraries");
    assignment_.thoroughVerify =
        !manifest.has("thorough_verify") || manifest.flag("thorough_verify");
    assignment_.standard = manifest.text("standard", assignment_.standard);
    if (!Pattern(R"(^(c|gnu)(\+\+)?\d\w$)").foundIn(assignment_.standard)) {
      manifest.fail("`standard` must be one such as c++17, c++20 or c11");
    }
    assignment_.flags = manifest.texts("flags");
    assignment_.leaksFail = manifest.flag("leaks_fail");
    readFiles(manifest);
    readLimits(manifest.table("limits"));
    for (auto& [name, text] : assignment_.given) {
      text = withFlatIncludes(text, assignment_);
    }
    for (const Table& table : manifest.tables("program")) {
      readProgram(table);
    }
    for (const Table& table : manifest.tables("call")) {
      readCall(table);
    }
    if (manifest.has("frame")) {
      readBaseInputs(manifest.table("frame"));
    }
    for (const Table& table : manifest.tables("step")) {
      readStep(table);
      assignment_.steps.back().weighsEachCase |= manifest.flag("weigh_each_case");
    }
    if (assignment_.steps.empty()) {
      manifest.fail("there is no [[step]]");
    }
    for (const Table& table : manifest.tables("near_miss")) {
      readNearMiss(table);
    }
    const std::string standard = "grader/cpp/preludes/preludes.toml";
    for (const Table& file : {manifest, Table::parse(readText(standard, own_), standard)}) {
      for (const Table& table : file.tables("prelude")) {
        readPrelude(table);
      }
    }
    for (const Table& table : manifest.tables("expectation")) {
      table.allowOnly({"name", "pattern", "note"});
      assignment_.expectations.push_back(
          {table.text("name"), table.pattern("pattern"), table.text("note")});
    }
    readRun(manifest.table("run"));
    assignment_.fingerprint = hashOfFiles(everything_);
    return std::move(assignment_);
  }

 private:
  std::string readText(const std::string& path, const fs::path& root) {
    return everything_[path] = plainText(readFile(root / path));
  }

  std::string readText(const std::string& path) {
    addOnce(assignment_.ownPaths, path);
    return inCurrentFormat(assignment_.format, path, readText(path, assignment_.home));
  }

  Table readTable(const std::string& path) { return Table::parse(readText(path), path); }

  Table readManifest() {
    const std::string path = folder_ + "assignment.toml";
    const Table asWritten = readTable(path);
    assignment_.format = asWritten.integer("format", 1, 1000);
    if (assignment_.format > kAssignmentFormat) {
      asWritten.fail("this format needs a newer fenkit");
    }
    return assignment_.format == kAssignmentFormat ? asWritten : readTable(path);
  }

  Files readAllIn(const std::string& folder, const fs::path& root) {
    Files files;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(root / folder, error)) {
      const std::string name = entry.path().filename().string();
      if ((name.ends_with("pp") || name.ends_with(".toml")) && !name.starts_with('.')) {
        files[name] = folder.starts_with("grader/cpp/") ? readText(folder + name, root)
                                                        : readText(folder + name);
      }
    }
    return files;
  }

  // Cases find it where it is under client/, byte for byte.
  void readData(const std::string& path) {
    const fs::path normal = fs::path(path).lexically_normal();
    const fs::path name =
        isWithin(normal, "client") ? normal.lexically_relative("client") : normal.filename();
    addOnce(assignment_.ownPaths, path);
    assignment_.data[name] = everything_[path] = readFile(assignment_.home / path);
  }

  // Without the table, it is the program that the given files or the stubs have a main() for.
  void readRun(const Table& run) {
    run.allowOnly({"program", "call", "call_with_input"});
    assignment_.runProgram = run.text("program", "");
    assignment_.runCall = run.text("call", "");
    assignment_.runCallWithInput = run.text("call_with_input", "");
    if (run.has("program") || std::ranges::none_of(assignment_.steps, &Step::runsEachCaseApart)) {
      return;
    }
    const Program program = wholeProgramOf(assignment_.requiredSources(), assignment_);
    if (!hasNamed(assignment_.programs, program.name) &&
        (program.hasGivenMain ||
         (!program.sources.empty() && definesMain(assignment_.file(program.sources[0])->stub)))) {
      assignment_.programs.push_back(program);
    }
    assignment_.runProgram = hasNamed(assignment_.programs, program.name) ? program.name : "";
    assignment_.runReadsInput = true;
  }

  void readFiles(const Table& manifest) {
    for (const bool required : {true, false}) {
      for (const std::string& name : manifest.texts(required ? "required" : "optional")) {
        assignment_.files.push_back({name, required, readText(folder_ + "stubs/" + name)});
      }
    }
    for (const std::string& path : manifest.texts("given")) {
      if (isCodeName(path)) {
        assignment_.given[fs::path(path).filename().string()] = readText(path);
      } else {
        readData(path);
      }
    }
    const fs::path& home = assignment_.home;
    assignment_.warmUpFiles = namesOf(readFolder(home / folder_ / kWarmUps / "stubs"));
    assignment_.harness = readAllIn("grader/cpp/harness/", own_);
    assignment_.drivers = readAllIn(folder_ + "drivers/", home);
    assignment_.drivers["fenkit_driver.hpp"] = assignment_.harness["fenkit_driver.hpp"];
    assignment_.fastPath = readAllIn(folder_ + "fast/", home);
    assignment_.fastPath.merge(readAllIn("grader/cpp/preludes/", own_));
    // By path, so that the assignment's own rules come first.
    for (const auto& [folder, root] :
         {std::pair(folder_ + "mistakes/", home), {"grader/cpp/mistakes/", own_}}) {
      for (auto& [name, text] : readAllIn(folder, root)) {
        assignment_.catalogue[folder + name] = std::move(text);
      }
    }
  }

  void readLimits(const Table& table) {
    table.allowOnly({"case_seconds", "step_seconds", "memory_mb", "output_kb"});
    CaseLimits& limits = assignment_.limits;
    limits.caseSeconds = table.seconds("case_seconds", limits.caseSeconds);
    limits.stepSeconds = table.seconds("step_seconds", limits.stepSeconds);
    limits.memoryMegabytes = static_cast<size_t>(
        table.integer("memory_mb", 64, 65536, static_cast<int>(limits.memoryMegabytes)));
    limits.outputKilobytes = static_cast<size_t>(
        table.integer("output_kb", 64, 65536, static_cast<int>(limits.outputKilobytes)));
  }

  template <typename Named>
  static bool hasNamed(const std::vector<Named>& items, const std::string& name) {
    return std::ranges::any_of(items, [&](const Named& item) { return item.name == name; });
  }

  template <typename Named>
  static std::string newName(const Table& table, const std::vector<Named>& earlier) {
    if (hasNamed(earlier, table.text("name"))) {
      table.fail("this name is used twice");
    }
    return table.text("name");
  }

  void requireStudentFile(const Table& table, const std::string& name) const {
    if (assignment_.file(name) == nullptr) {
      table.fail(name + " is in neither `required` nor `optional`");
    }
  }

  void readProgram(const Table& table) {
    table.allowOnly({"name", "driver", "sources", "libraries", "essential"});
    Program program{newName(table, assignment_.programs),
                    table.text("driver", ""),
                    {},
                    table.texts("libraries"),
                    table.flag("essential")};
    if (!program.driver.empty() && !assignment_.drivers.contains(program.driver)) {
      table.fail("there is no grader/assignment/drivers/" + program.driver);
    }
    for (const std::string& source : table.texts("sources")) {
      if (assignment_.given.contains(source)) {
        program.givenSources.push_back(source);
        program.hasGivenMain |= definesMain(assignment_.given.at(source));
      } else {
        requireStudentFile(table, source);
        program.sources.push_back(source);
      }
    }
    append(program.libraries, assignment_.libraries);
    assignment_.programs.push_back(std::move(program));
  }

  void readCall(const Table& table) {
    table.allowOnly({"name", "function", "shown", "judged", "answer", "lines", "line_by_line",
                     "input_on_stdin", "other_function", "any_refusal"});
    Call call;
    call.name = table.text("name");
    call.function = table.text("function", call.name);
    call.shown = table.text("shown");
    call.usualAnswer = table.text("answer", "");
    call.lines = table.integer("lines", -100000, 100000, 0);
    call.lineByLine = table.flag("line_by_line");
    call.otherFunction = table.text("other_function", "");
    call.anyRefusal = table.text("any_refusal", "");
    call.inputOnStdin = table.flag("input_on_stdin");
    const Strings judged = table.texts("judged");
    for (const Channel channel :
         {Channel::Answer, Channel::Stdout, Channel::Stderr, Channel::Order}) {
      if (hasItem(judged, nameOf(channel))) {
        call.judged.push_back(channel);
      }
    }
    if (judged.empty() || call.judged.size() != judged.size()) {
      table.fail("`judged` must list one or more of answer, stdout, stderr and order");
    }
    if (!assignment_.calls.emplace(call.name, call).second) {
      table.fail("this name is used twice");
    }
  }

  Step newStep(const Table& table) const {
    Step step;
    step.name = newName(table, assignment_.steps);
    step.points = table.integer("points", 0, 10000);
    step.extraCredit = table.flag("extra_credit");
    return step;
  }

  void readStepOfTests(const Table& table) {
    table.allowOnly(
        {"name", "points", "extra_credit", "file", "sources", "tests", "test_suite", "tolerance"});
    Step step = newStep(table);
    Strings likeliest =
        table.has("sources") ? table.texts("sources") : assignment_.requiredSources();
    for (const std::string& source : likeliest) {
      requireStudentFile(table, source);
    }
    likeliest.push_back(assignment_.files.empty() ? "" : assignment_.files[0].name);
    step.file = table.text("file", likeliest[0]);
    requireStudentFile(table, step.file);
    const KitReader read = [&](const std::string& path) {
      return path.starts_with("solutions/") ? readText(path, assignment_.home) : readText(path);
    };
    readTestStep(table, read, assignment_, step);
    assignment_.steps.push_back(std::move(step));
  }

  void readStep(const Table& table) {
    if (table.has("tests") || table.has("test_suite")) {
      readStepOfTests(table);
      return;
    }
    table.allowOnly({"name", "points", "extra_credit", "scoring", "program", "file", "suite",
                     "whole_run", "report_size"});
    Step step = newStep(table);
    step.program = table.text("program");
    step.file = table.text("file");
    step.suite = table.text("suite", "");
    step.wholeRun = table.flag("whole_run");
    step.reportSize = table.flag("report_size");
    requireStudentFile(table, step.file);
    if (!hasNamed(assignment_.programs, step.program)) {
      table.fail("there is no [[program]] named " + step.program);
    }
    step.scoring = static_cast<Scoring>(table.choice("scoring", {"share", "field", "tests"}));
    step.weighsEachCase = step.wholeRun || step.scoring == Scoring::Tests;
    if (step.scoring != Scoring::Tests) {
      const Table cases = readTable(folder_ + "cases/" + step.name + ".toml");
      readCases(
          cases, assignment_, [&](const auto& path) { return readText(path); }, step);
      const bool hasBoth = !step.groups.front().invalid && step.groups.back().invalid;
      if (step.scoring == Scoring::Field && !hasBoth) {
        cases.fail("a step that checks a field needs both [[case]] and [[invalid]]");
      }
    }
    assignment_.steps.push_back(std::move(step));
  }

  // Every way to take one choice from each [[frame.vary]]. The first varies fastest.
  void readBaseInputs(const Table& table) {
    table.allowOnly({"input", "program", "call", "vary"});
    BaseInputs& bases = assignment_.baseInputs;
    bases = {table.text("input"), {Names()}, table.text("program"), table.text("call")};
    if (!hasNamed(assignment_.programs, bases.program) || !assignment_.calls.contains(bases.call)) {
      table.fail("`program` and `call` must name a [[program]] and a [[call]]");
    }
    for (const Table& vary : table.tables("vary")) {
      vary.allowOnly({"choices"});
      std::vector<Names> more;
      for (const Table& choice : vary.tables("choices")) {
        for (Names base : bases.all) {
          for (const std::string& name : choice.keys()) {
            base[name] = choice.text(name);
          }
          more.push_back(std::move(base));
        }
      }
      if (more.empty() || more.size() > kMaxBaseInputs) {
        vary.fail(fmt::format("the choices must make from 1 to {} base inputs", kMaxBaseInputs));
      }
      bases.all = std::move(more);
    }
  }

  void readNearMiss(const Table& table) {
    table.allowOnly({"steps", "channel", "rewrite", "ignore"});
    const std::string channel = table.text("channel");
    if (channel != "answer" && channel != "stdout") {
      table.fail("`channel` must be answer or stdout");
    }
    const NearMiss nearMiss{channel == "answer" ? Channel::Answer : Channel::Stdout,
                            readLikeness(table)};
    const Strings steps = table.textsAmong("steps", assignment_.stepNames());
    for (Step& step : assignment_.steps) {
      if (hasItem(steps, step.name)) {
        step.nearMisses.push_back(nearMiss);
      }
    }
  }

  void readPrelude(const Table& table) {
    table.allowOnly({"needs", "header", "runtimes", "declared_only"});
    const Prelude prelude{table.texts("needs"), table.text("header"), table.texts("runtimes"),
                          table.texts("declared_only")};
    Strings names = prelude.runtimes;
    names.push_back(prelude.header);
    for (const std::string& name : names) {
      if (!assignment_.fastPath.contains(name)) {
        table.fail("there is no grader/assignment/fast/" + name);
      }
    }
    assignment_.preludes.push_back(prelude);
  }

  const std::string folder_;  // The assignment's own, from its home.
  const fs::path own_ = fenkitRoot();
  Assignment assignment_;
  Files everything_;
};

}  // namespace

Assignment loadAssignment(const fs::path& home, const std::string& subfolder) {
  const Stopwatch stopwatch("assignment");
  return ManifestReader(home, subfolder).read();
}

}  // namespace fenkit
