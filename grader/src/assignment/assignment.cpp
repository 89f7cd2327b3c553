#include "assignment/assignment.hpp"

#include "support/errors.hpp"

namespace fenkit {

const char* nameOf(Channel channel) {
  const char* const names[] = {"answer", "stdout", "stderr", "order"};
  return names[static_cast<size_t>(channel)];
}

bool isSourceName(const std::string& name) {
  return hasItem({".cpp", ".cc", ".cxx", ".c"}, fs::path(name).extension().string());
}

bool isCodeName(const std::string& name) {
  return isSourceName(name) || hasItem({".hpp", ".h", ".hh", ".hxx", ".inl", ".ipp", ".tpp"},
                                       fs::path(name).extension().string());
}

const Program& Assignment::program(const std::string& name) const {
  for (const Program& candidate : programs) {
    if (candidate.name == name) {
      return candidate;
    }
  }
  throw GraderFault("assignment.toml has no [[program]] named " + name + ".");
}

const Step& Assignment::step(const std::string& name) const {
  for (const Step& candidate : steps) {
    if (candidate.name == name) {
      return candidate;
    }
  }
  throw UsageError("There is no step \"" + name + "\". The steps are " + joinWithAnd(stepNames()) +
                   ".");
}

Strings Assignment::stepNames() const {
  Strings names;
  for (const Step& each : steps) {
    names.push_back(each.name);
  }
  return names;
}

const StudentFile* Assignment::file(const std::string& name) const {
  for (const StudentFile& candidate : files) {
    if (candidate.name == name) {
      return &candidate;
    }
  }
  return nullptr;
}

Files Assignment::stubs() const {
  Files stubs;
  for (const StudentFile& each : files) {
    stubs[each.name] = each.stub;
  }
  return stubs;
}

Strings Assignment::requiredSources() const {
  Strings names;
  for (const StudentFile& each : files) {
    if (each.required && isSourceName(each.name)) {
      names.push_back(each.name);
    }
  }
  return names;
}

int Assignment::maxScore() const {
  int total = 0;
  for (const Step& each : steps) {
    total += each.extraCredit ? 0 : each.points;
  }
  return total;
}

}  // namespace fenkit
