// Lays out a kit from the files that an instructor already has: stubs/, solution/, given/, tests/
// and README.md. Nothing here needs a compiler.
#pragma once

#include "assignment/assignment.hpp"

namespace fenkit {

// What assignment.toml says besides the files and the steps.
struct NewSettings {
  std::string standard;  // Empty for the usual one of the solution's language.
  Strings flags;
  Strings libraries;
  double tolerance = 0;
  bool leaksFail = true;
  int caseSeconds = 1;
};

class NewAssignment {
 public:
  // Throws a UsageError that names what `folder` lacks.
  explicit NewAssignment(const fs::path& folder);

  // By path from the kit's home.
  Files kit(const NewSettings& settings) const;

  // Of the folder's files, those that the kit has no place for.
  const Strings& leftOut() const { return leftOut_; }

  // Completes the case STEM.in with what the reference did, where the folder does not say.
  void addReferenceResult(const std::string& stem, const std::string& output,
                          const std::string& exitStatus);

 private:
  struct NewStep {
    std::string name;
    std::string folder;
    std::string suite;  // Empty for a folder of inputs.
    size_t tests = 0;
    bool hasVisibleTest = false;
  };

  void addCode(const std::string& path, const std::string& kitFolder, const std::string& bytes);
  void addTest(const std::string& path, const std::string& bytes);
  void countTest(const std::string& folder, const std::string& suite, bool isHidden);
  void pairStubsWithSolution();
  std::string stepsText(const NewSettings& settings) const;

  fs::path folder_;
  std::string title_;
  Files files_;
  Strings required_;
  Strings given_;
  std::vector<NewStep> steps_;
  Strings leftOut_;
};

}  // namespace fenkit
