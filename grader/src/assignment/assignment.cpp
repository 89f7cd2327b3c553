#include "assignment/assignment.hpp"

#include "support/errors.hpp"

namespace fenkit {

const char* nameOf(Channel channel) {
  const char* const names[] = {"answer", "stdout", "stderr", "order"};
  return names[static_cast<size_t>(channel)];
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

int Assignment::maxScore() const {
  int total = 0;
  for (const Step& each : steps) {
    total += each.extraCredit ? 0 : each.points;
  }
  return total;
}

}  // namespace fenkit
