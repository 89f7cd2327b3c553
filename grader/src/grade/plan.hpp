// The stage `plan`: all that is decided before a submission is looked at.
#pragma once

#include "assignment/catalogue.hpp"
#include "assignment/secrets.hpp"
#include "judge/step_result.hpp"
#include "support/memo.hpp"

namespace fenkit {

constexpr uint64_t kDefaultSeed = 1;

enum class Audience {
  Student,     // Visible cases only, and no need of solutions/.
  Instructor,  // Hidden cases too, and their own tests against the faulty variants.
};

struct GradeOptions {
  Audience audience = Audience::Instructor;
  bool strict = false;
  bool plain = false;
  bool noSandbox = false;
  uint64_t seed = kDefaultSeed;
  std::string onlyStep;           // The others are skipped. Empty for all.
  std::vector<fs::path> secrets;  // To hide besides the kit's own data: other students' work.
  bool manyAtOnce = false;        // The cores are busy anyway, so use one for each run.
  bool onlyOnce = false;          // So on a new cache, preludes would cost more than they save.
  bool untrusted = false;         // A student's check of someone else's code needs a sandbox too.
};

struct StepPlan {
  const Step* step;
  const Program* program;
  std::vector<CaseGroup> groups;  // The visible ones, then the hidden ones.
};

// The steps whose programs are built from the same sources of the student's. It is graded, and its
// result is cached, as a whole: an edit costs only the groups that it touches.
struct StepGroup {
  std::vector<StepPlan> steps;
  std::vector<const Program*> programs;  // Each once.
};

struct Plan {
  const Assignment& assignment;
  GradeOptions options;
  Rules rules;
  std::vector<StepGroup> stepGroups;
  Lazy<Catalogue> catalogue;
  Lazy<Variants> variants;
};

// Hidden groups that wait for the reference have no expected values yet: see hidden_answers.hpp.
Plan makePlan(const Assignment& assignment, const GradeOptions& options);

}  // namespace fenkit
