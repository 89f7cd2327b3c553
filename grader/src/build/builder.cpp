#include "build/builder.hpp"

#include <fmt/format.h>

#include "build/failing_tests.hpp"
#include "build/includes.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "syntax/outline.hpp"
#include "syntax/source_text.hpp"

namespace fenkit {
namespace {

const char* const kJoinedDrivers = "fenkit_all_drivers.cpp";

bool definesWhatIsMissing(const std::string& source, const std::string& linkErrors) {
  return std::ranges::any_of(outlineOf(source).functions, [&](const Function& function) {
    return function.name != "main" && Pattern(R"(undefined (reference to `|symbol: )(\w+::)*\Q)" +
                                              function.name + R"(\E[(\[])")
                                          .foundIn(linkErrors);
  });
}

std::vector<CompileJob> jobsForSources(const Program& program, const Files& files, bool plain,
                                       const Strings& flags) {
  std::vector<CompileJob> jobs;
  for (const std::string& source : program.sources) {
    const bool keepsMain = program.driver.empty() && !program.hasGivenMain && jobs.empty();
    jobs.push_back({source, plain, !keepsMain && definesMain(files.at(source)), flags});
  }
  return jobs;
}

}  // namespace

Builder::Builder(const Assignment& assignment, const Sandbox& sandbox, const Cache& cache,
                 bool plain, bool onlyOnce)
    : assignment_(assignment),
      toolchain_(examineToolchain(findCompiler(), assignment, sandbox, cache)),
      compiler_({assignment, toolchain_, sandbox, cache}, !(onlyOnce && toolchain_.isNew)),
      plain_(plain) {}

Files withKitFiles(const Assignment& assignment, const Submission& submission) {
  Files files = assignment.drivers;
  files.insert(assignment.given.begin(), assignment.given.end());
  files.insert(submission.files.begin(), submission.files.end());
  return files;
}

Strings helperSources(const Strings& roots, const Submission& submission) {
  const Files included = reachableFrom(roots, submission.files);
  Strings helpers = submission.otherSources;
  std::erase_if(helpers, [&](const std::string& source) {
    return included.contains(source) || std::ranges::none_of(included, [&](const auto& file) {
             return fs::path(file.first).stem() == fs::path(source).stem();
           });
  });
  return helpers;
}

Files filesOf(const Program& program, Strings others, const Assignment& assignment,
              const Submission& submission) {
  Files files = program.ownFiles;
  files.merge(withKitFiles(assignment, submission));
  append(others, program.sources);
  append(others, program.givenSources);
  others.push_back(program.driver);
  return reachableFrom(others, files);
}

Files Builder::inputsOf(const std::vector<const Program*>& programs,
                        const Submission& submission) const {
  Files inputs;
  for (const Program* program : programs) {
    inputs.merge(filesOf(*program, submission.otherSources, assignment_, submission));
  }
  return inputs;
}

Object Builder::compile(const std::string& source, const Submission& submission,
                        const Strings& flags) {
  const Files files = withKitFiles(assignment_, submission);
  const bool renameMain = !assignment_.drivers.contains(source) && definesMain(files.at(source));
  return compiler_.compile({source, plain_, renameMain, flags}, files);
}

Executable Builder::link(const std::vector<Object>& objects, const Strings& libraries,
                         const Submission& submission) {
  Executable executable = linkWithOthers(objects, libraries, submission, plain_);
  // Only the usual linker can say no.
  return executable.built || plain_ ? executable
                                    : linkWithOthers(objects, libraries, submission, true);
}

Executable Builder::linkWithOthers(const std::vector<Object>& objects, const Strings& libraries,
                                   const Submission& submission, bool plain) {
  const Strings& sources = submission.otherSources;
  Executable executable = linkObjects(compiler_, objects, {}, libraries, plain);
  if (executable.built || sources.empty()) {
    return executable;
  }
  const Files files = withKitFiles(assignment_, submission);
  std::vector<std::pair<std::string, Object>> others(sources.size());
  forEachInParallel(sources.size(), coreCount(), [&](size_t i) {
    others[i] = {sources[i],
                 compiler_.compile({sources[i], plain_, definesMain(files.at(sources[i]))}, files)};
  });
  auto broken = others;
  std::erase_if(broken, [](const auto& other) { return other.second.compiled; });
  std::erase_if(others, [](const auto& other) { return !other.second.compiled; });
  // Where an old copy defines the same function, the source whose header is included comes first.
  std::stable_partition(others.begin(), others.end(), [&](const auto& other) {
    const std::string stem = fs::path(other.first).stem().string();
    return files.contains(stem + ".hpp") || files.contains(stem + ".h");
  });
  Executable fuller = linkObjects(compiler_, objects, others, libraries, plain);
  for (const auto& [source, object] : broken) {
    if (!fuller.built && definesWhatIsMissing(files.at(source), fuller.errors)) {
      return {.failedSource = source, .errors = object.messages, .linkedOthers = {source}};
    }
  }
  return fuller.built ? fuller : executable;
}

Executable Builder::attempt(const Program& program, const Submission& submission, Way way,
                            const Strings& flags) {
  Files files = withKitFiles(assignment_, submission);
  std::vector<CompileJob> jobs = jobsForSources(program, files, way == Way::Plain, flags);
  // Their warnings are not the student's, and would seem to blame tests for an error elsewhere.
  for (const std::string& source : program.givenSources) {
    jobs.push_back({source, way == Way::Plain, false, {"-w"}});
  }
  if (way == Way::FastWithJoinedDrivers) {
    for (const std::string& driver : split(program.driver, ' ')) {
      files[kJoinedDrivers] += "#include \"" + driver + "\"\n";
    }
    jobs.push_back({kJoinedDrivers, false, false, {"-w"}});
  } else if (!program.driver.empty()) {
    jobs.push_back({program.driver, way == Way::Plain, false, {"-w"}});
  }
  Files withOwnFiles = program.ownFiles;
  withOwnFiles.insert(files.begin(), files.end());
  std::vector<Object> objects(jobs.size());
  forEachInParallel(jobs.size() + 1, jobs.size() + 1, [&](size_t i) {
    if (i < jobs.size()) {
      objects[i] = compiler_.compile(jobs[i], i < program.sources.size() ? files : withOwnFiles);
    } else {
      compiler_.prebuilt().libraries({});
    }
  });

  Executable executable;
  const auto failed =
      std::ranges::find_if(objects, [](const Object& each) { return !each.compiled; });
  if (failed == objects.end()) {
    executable = way == Way::Fast
                     ? link(objects, program.libraries, submission)
                     : linkWithOthers(objects, program.libraries, submission, way == Way::Plain);
  } else {
    executable.failedSource = jobs[static_cast<size_t>(failed - objects.begin())].source;
    executable.errors = failed->messages;
  }
  for (size_t i = 0; i < program.sources.size(); i++) {
    executable.warnings += objects[i].compiled ? objects[i].messages : "";
    const StudentFile* known = assignment_.file(jobs[i].source);
    if (jobs[i].renameMain && (known == nullptr || !definesMain(known->stub))) {
      executable.repairs.push_back(
          {Repair::Kind::Ignored, "Ignored the main() in " + jobs[i].source + "."});
    }
  }
  return executable;
}

Executable Builder::buildAlone(Program program, const Submission& submission,
                               const Strings& flags) {
  const auto once = [&] {
    const Executable executable =
        attempt(program, submission, plain_ ? Way::Plain : Way::Fast, flags);
    // A precompiled header may have promised some of a library's code that its runtime lacks.
    static const Pattern lacksLibraryCode(
        R"(undefined reference to `[^(']*?\b(std|boost|testing)::)");
    return !plain_ && lacksLibraryCode.foundIn(executable.errors)
               ? attempt(program, submission, Way::Plain, flags)
               : executable;
  };
  Executable first = once();
  if (first.built || program.tests.empty() || hasItem(program.sources, first.failedSource)) {
    return first;
  }
  // Each round takes a part of the instructor's own files away, so those bound the rounds.
  Executable latest = first;
  while (!latest.built && disableFailingTests(program, latest.errors, submission.files)) {
    latest = once();
  }
  if (latest.built) {
    return latest;
  }
  const std::optional<Diagnostic> own = firstErrorIn(submission.files, first.errors);
  first.failedSource = own ? own->file : first.failedSource;
  if (program.isSecret) {
    first.errors =
        own ? fmt::format("{}:{}:{}: error: {}", own->file, own->line, own->column, own->message)
            : "error: the hidden tests do not compile with this code";
  }
  return first;
}

Programs Builder::build(const std::vector<const Program*>& programs, const Submission& submission,
                        const Strings& flags) {
  std::vector<std::shared_ptr<const Executable>> executables(programs.size());
  if (!plain_ && programs.size() > 1 && !programs[0]->driver.empty()) {
    Program all = *programs.front();
    for (size_t i = 1; i < programs.size(); i++) {
      all.driver += " " + programs[i]->driver;
      append(all.libraries, programs[i]->libraries);
      for (const std::string& source : programs[i]->givenSources) {
        addOnce(all.givenSources, source);
      }
    }
    const auto joined = std::make_shared<const Executable>(
        attempt(all, submission, Way::FastWithJoinedDrivers, flags));
    if (joined->built || hasItem(all.sources, joined->failedSource)) {
      executables.assign(programs.size(), joined);
    }
  }
  // If this one does not link, something will be set aside, and the others can wait for that.
  const auto essential = std::ranges::find(programs, true, &Program::essential);
  if (!executables[0] && essential != programs.end()) {
    const auto first =
        std::make_shared<const Executable>(buildAlone(**essential, submission, flags));
    if (!first->built && first->failedSource.empty()) {
      executables.assign(programs.size(), first);
    }
  }
  forEachInParallel(executables[0] ? 0 : programs.size(), programs.size(), [&](size_t i) {
    executables[i] =
        std::make_shared<const Executable>(buildAlone(*programs[i], submission, flags));
  });
  Programs byName;
  for (size_t i = 0; i < programs.size(); i++) {
    byName[programs[i]->name] = executables[i];
  }
  return byName;
}

Runnable Builder::emptyProgram() {
  const Object object =
      compiler_.compile({"empty.c"}, {{"empty.c", "int main(void) { return 0; }\n"}});
  Executable executable = linkObjects(compiler_, {object}, {}, {}, true);
  if (!executable.built) {
    throw GraderFault("This machine cannot build an empty program. " + trim(executable.errors));
  }
  return std::move(executable.runnable);
}

}  // namespace fenkit
