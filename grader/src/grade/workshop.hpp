#pragma once

#include "assignment/catalogue.hpp"
#include "assignment/secrets.hpp"
#include "build/project.hpp"
#include "grade/grader.hpp"
#include "judge/verdict.hpp"

namespace fenkit {

// What is set up once for all of a grader's submissions.
struct Workshop {
  Workshop(const Assignment& assignment, GradeOptions options);

  // Each is read or worked out when it is first needed.
  const Catalogue& catalogue();
  const Variants& variants();
  const CasesByStep& hiddenCases();

  const Assignment& assignment;
  const GradeOptions options;
  const fs::path compilerPath;
  const Cache cache;
  const Sandbox sandbox;
  const Toolchain toolchain;
  Compiler compiler;
  const std::string fingerprint;

 private:
  Memo<Catalogue> catalogue_;
  Memo<Variants> variants_;
  Memo<CasesByStep> hiddenCases_;
};

}  // namespace fenkit
