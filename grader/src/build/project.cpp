#include "build/project.hpp"

#include "build/includes.hpp"
#include "build/linker.hpp"
#include "support/parallel.hpp"
#include "support/source_text.hpp"

namespace fenkit {
namespace {

const char* const kAllDrivers = "fenkit_all_drivers.cpp";

}  // namespace

Project::Project(Compiler& compiler, Files files, Strings spareSources, bool plain)
    : compiler_(compiler),
      files_(std::move(files)),
      spareSources_(std::move(spareSources)),
      plain_(plain) {
  const Assignment& assignment = compiler.tools().assignment;
  for (const Files* kit : {&assignment.given, &assignment.drivers}) {
    for (const auto& [name, text] : *kit) {
      files_[name] = text;
    }
  }
}

bool Project::hasMain(const std::string& source) const {
  static const Pattern definition(R"(\b(int|void|auto)\s+main\s*\(|(?m)^\s*main\s*\()");
  return contains(files_.at(source), "main") &&
         definition.foundIn(withoutCommentsOrLiterals(files_.at(source)));
}

const Object& Project::object(const CompileJob& job) {
  return objects_.get(job.source + (job.plain ? " plain" : ""),
                      [&] { return compiler_.compile(job, files_); });
}

const Object& Project::part(const std::string& source, bool plain) {
  return object({source, plain, hasMain(source)});
}

Files Project::inputsOf(const std::vector<const Program*>& programs) const {
  Strings roots = spareSources_;
  for (const Program* program : programs) {
    append(roots, program->sources);
    roots.push_back(program->driver);
  }
  return reachableFrom(roots, files_);
}

Executable Project::link(const std::vector<Object>& objects, const Strings& libraries, bool plain) {
  Executable executable = linkObjects(compiler_, objects, {}, libraries, plain);
  if (executable.built || spareSources_.empty() || !contains(executable.errors, "undefined")) {
    return executable;
  }
  forEachInParallel(spareSources_.size(), coreCount(),
                    [&](size_t i) { part(spareSources_[i], plain); });
  std::vector<std::pair<std::string, Object>> spares;
  for (const std::string& source : spareSources_) {
    if (part(source, plain).compiled) {
      spares.emplace_back(source, part(source, plain));
    }
  }
  // Where an old copy defines the same function, the source whose header is included comes first.
  std::stable_partition(spares.begin(), spares.end(), [&](const auto& spare) {
    const std::string stem = fs::path(spare.first).stem().string();
    return files_.contains(stem + ".hpp") || files_.contains(stem + ".h");
  });
  Executable fuller = linkObjects(compiler_, objects, spares, libraries, plain);
  return fuller.built ? fuller : executable;
}

// With several drivers' names in `program.driver`, they are compiled as one source.
Executable Project::attempt(const Program& program, bool plain, bool quickOnly) {
  const Strings& sources = program.sources;
  const bool hasDriver = !program.driver.empty();
  std::vector<Object> objects(sources.size() + (hasDriver ? 1 : 0));
  forEachInParallel(objects.size() + 1, objects.size() + 1, [&](size_t i) {
    if (i < sources.size()) {
      objects[i] = hasDriver || i > 0 ? part(sources[i], plain) : object({sources[i], plain});
    } else if (i == objects.size()) {
      compiler_.prebuilt().prepareHarness();
    } else if (quickOnly) {
      Files files = files_;
      for (const std::string& driver : split(program.driver, ' ')) {
        files[kAllDrivers] += "#include \"" + driver + "\"\n";
      }
      objects[i] = compiler_.compile({kAllDrivers, false, false, true}, files);
    } else {
      objects[i] = object({program.driver, plain});
    }
  });

  Executable executable;
  const auto failed = std::find_if(objects.begin(), objects.end(),
                                   [](const Object& each) { return !each.compiled; });
  if (failed == objects.end()) {
    executable = link(objects, program.libraries, plain);
  } else {
    const auto index = static_cast<size_t>(failed - objects.begin());
    executable.failedSource = index < sources.size() ? sources[index] : program.driver;
    executable.errors = failed->messages;
  }
  for (size_t i = 0; i < sources.size(); i++) {
    executable.warnings += objects[i].compiled ? objects[i].messages : "";
    if ((hasDriver || i > 0) && hasMain(sources[i])) {
      executable.repairs.push_back("Ignored the main() in " + sources[i] + ".");
    }
  }
  return executable;
}

std::vector<SharedExecutable> Project::build(const std::vector<const Program*>& programs) {
  if (!plain_ && programs.size() > 1) {
    Program all = *programs.front();
    for (size_t i = 1; i < programs.size(); i++) {
      all.driver += " " + programs[i]->driver;
      append(all.libraries, programs[i]->libraries);
    }
    const auto shared = std::make_shared<const Executable>(attempt(all, false, true));
    if (shared->built || hasItem(all.sources, shared->failedSource)) {
      return {programs.size(), shared};
    }
  }
  std::vector<SharedExecutable> executables(programs.size());
  forEachInParallel(programs.size(), programs.size(), [&](size_t i) {
    Executable executable = attempt(*programs[i], plain_, false);
    if (!plain_ && !executable.built && executable.failedSource.empty()) {
      executable = attempt(*programs[i], true, false);  // Only the plain way can say no.
    }
    executables[i] = std::make_shared<const Executable>(std::move(executable));
  });
  return executables;
}

}  // namespace fenkit
