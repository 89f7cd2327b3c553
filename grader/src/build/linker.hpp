#pragma once

#include "build/compiler.hpp"
#include "build/instrument.hpp"
#include "intake/repair.hpp"
#include "sandbox/runnable.hpp"

namespace fenkit {

struct Executable {
  bool built = false;
  Runnable runnable = {};
  std::string failedSource = {};  // If it was not built: what did not compile. Empty for the link.
  std::string errors = {};
  std::string warnings = {};  // From the student's sources.
  Strings linkedOthers = {};
  Repairs repairs = {};
};

// Of `others`, by source name, only those that the other objects need are linked.
Executable linkObjects(Compiler& compiler, const std::vector<Object>& objects,
                       const std::vector<std::pair<std::string, Object>>& others,
                       const Strings& libraries, bool plain);

// Makes one shared object of the kit's own objects. A program that is linked with it loads it from
// Runnable::sharedObject, so it can run with another without being linked again.
Object linkSharedObject(Compiler& compiler, const std::vector<Object>& objects,
                        const Strings& libraries);

// For those of `addresses` that are in the code of one of `files`.
std::map<std::string, SourceLine> findLines(const Sandbox& sandbox, const Runnable& program,
                                            const Strings& addresses, const Files& files);

}  // namespace fenkit
