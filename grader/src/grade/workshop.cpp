#include "grade/workshop.hpp"

#include <fmt/format.h>

#include "grade/unit.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"

namespace fenkit {
namespace {

SandboxPolicy policyFor(const Assignment& assignment, const GradeOptions& options,
                        const fs::path& compiler) {
  SandboxPolicy policy;
  policy.isolation = options.noSandbox                       ? Isolation::Off
                     : options.audience == Audience::Student ? Isolation::IfPossible
                                                             : Isolation::Required;
  policy.toolchain = foldersOf(compiler);
  policy.secrets = options.secrets;
  const fs::path programs = fs::read_symlink("/proc/self/exe").parent_path();
  // The demo has the reference compiled into it, and a build folder has its objects.
  append(policy.secrets,
         {assignment.solutionsFolder(), assignment.home / ".git", assignment.home / "grader/demo",
          programs / "fenkit-demo", programs.parent_path() / "libexec/fenkit"});
  if (fs::exists(programs / "fenkit-home")) {
    policy.secrets.push_back(programs.parent_path());
  }
  for (const fs::path prefix : {"/usr", "/usr/local"}) {
    append(policy.secrets, {prefix / "share/fenkit/solutions", prefix / "libexec/fenkit"});
  }
  if (const std::optional<fs::path> cache = usualCacheFolder()) {
    policy.secrets.push_back(*cache);
  }
  if (const fs::path home = environment("HOME").value_or(""); isWithin(home, "/usr/home")) {
    policy.secrets.push_back(home);
  }
  return policy;
}

std::string fingerprintOf(const Assignment& assignment, const GradeOptions& options,
                          const Sandbox& sandbox, const Toolchain& toolchain) {
  const fs::path self = "/proc/self/exe";
  const bool withSecrets = options.audience == Audience::Instructor;
  if (withSecrets && !fs::is_directory(assignment.solutionsFolder())) {
    throw GraderFault("Grading needs the instructor's kit: there is no " +
                      assignment.solutionsFolder().string() + ".");
  }
  const auto built = std::chrono::floor<std::chrono::seconds>(fs::last_write_time(self));
  return hashOfParts(
      {fmt::format("{} {} {} {} {} {}", fs::file_size(self), built.time_since_epoch().count(),
                   options.strict, options.plain, sandbox.isolates(), options.seed),
       toolchain.fingerprint, assignment.fingerprint,
       withSecrets ? hashOfFiles(readFolder(assignment.solutionsFolder())) : ""});
}

// What the reference does with each case of a unit: by step, by case, a text for each channel.
Value askReference(Workshop& workshop, const Unit& unit, const CasesByStep& cases) {
  Project reference(workshop.compiler, loadReference(workshop.assignment), {},
                    workshop.options.plain);
  const std::vector<SharedExecutable> executables = buildUnit(reference, unit);
  for (const SharedExecutable& executable : executables) {
    if (!executable->built) {
      throw GraderFault(
          "The reference in solutions/ does not compile. `fenkit check --dir "
          "solutions` shows why.");
    }
  }
  const auto verdicts = runUnit(workshop, unit, executables, cases);
  Value answers = Value::table();
  for (size_t i = 0; i < unit.steps.size(); i++) {
    answers.set(unit.steps[i]->name, Value::listOf(verdicts[i], [&](const Verdict& verdict) {
                  const Call& call = workshop.assignment.calls.at(verdict.test->call);
                  const bool refused = verdict.outcome.answer != call.usualAnswer;
                  if (!verdict.outcome.finished() ||
                      (!call.usualAnswer.empty() && refused != verdict.test->invalid)) {
                    throw GraderFault(fmt::format(
                        "solutions/hidden.toml: the reference does not treat \"{}\" like the "
                        "visible cases with the tag {} in the step {}.",
                        verdict.test->inputs[0], verdict.test->tag, unit.steps[i]->name));
                  }
                  Value texts = Value::table();
                  for (const Channel channel : call.judged) {
                    texts.set(nameOf(channel), judgedText(verdict.outcome, channel, call));
                  }
                  return texts;
                }));
  }
  return answers;
}

}  // namespace

Workshop::Workshop(const Assignment& assignment, GradeOptions chosen)
    : assignment(assignment),
      options(std::move(chosen)),
      compilerPath(findCompiler()),
      cache(options.plain ? std::nullopt : usualCacheFolder()),
      sandbox(policyFor(assignment, options, compilerPath)),
      toolchain(examineToolchain(compilerPath, assignment, sandbox, cache)),
      compiler({assignment, toolchain, sandbox, cache}),
      fingerprint(fingerprintOf(assignment, options, sandbox, toolchain)) {}

const Catalogue& Workshop::catalogue() {
  return catalogue_.get("", [&] { return loadCatalogue(assignment); });
}

const Variants& Workshop::variants() {
  return variants_.get("", [&] { return loadVariants(assignment); });
}

const CasesByStep& Workshop::hiddenCases() {
  return hiddenCases_.get("", [&] {
    if (options.audience == Audience::Student) {
      return CasesByStep{};
    }
    CasesByStep cases = generateHiddenCases(assignment, options.seed);
    const std::vector<Unit> units = unitsOf(assignment, "");
    std::vector<Value> answers(units.size());
    forEachInParallel(units.size(), units.size(), [&](size_t i) {
      const Unit& unit = units[i];
      if (std::none_of(unit.steps.begin(), unit.steps.end(),
                       [&](const Step* step) { return cases.contains(step->name); })) {
        return;
      }
      const std::string key = hashOfParts({"hidden", fingerprint, unit.steps[0]->name});
      answers[i] = Value::unpack(cache.load(key).value_or("")).value_or(Value());
      if (answers[i].isNull()) {
        answers[i] = askReference(*this, unit, cases);
        cache.store(key, answers[i].pack());
      }
    });
    for (const Value& unit : answers) {
      for (const std::string& step : unit.keys()) {
        for (size_t i = 0; i < unit[step].items().size(); i++) {
          Case& hidden = cases[step][i];
          for (const Channel channel : assignment.calls.at(hidden.call).judged) {
            hidden.expected[channel] = unit[step].items()[i][nameOf(channel)].text();
          }
        }
      }
    }
    return cases;
  });
}

}  // namespace fenkit
