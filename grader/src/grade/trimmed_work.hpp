// Takes the parts that do not compile out of a copy of the student's files. It starts no process.
#pragma once

#include "build/diagnostics.hpp"
#include "intake/submission.hpp"
#include "judge/record.hpp"
#include "syntax/outline.hpp"

namespace fenkit {

// A function of the student's, by its signature, or with none the whole file.
struct CodePart {
  std::string file;
  std::string function;

  bool operator==(const CodePart&) const = default;
};

// Every line keeps its number, so that the compiler's next errors are about the files as handed in.
class TrimmedWork {
 public:
  TrimmedWork(Submission submission, const Assignment& assignment);

  // From here on it acts as its stub. A function that has none is taken out.
  void makeStub(const CodePart& part);
  // Takes out the smallest parts that hold this error and those after it. False if that changed
  // nothing.
  bool trim(const BuildError& first);

  const Submission& submission() const { return work_; }
  // In order, with neighbours joined.
  std::vector<SetAside> setAside() const;
  // The functions that lost something, and the files that lost something else.
  const std::vector<CodePart>& damaged() const { return damaged_; }

 private:
  struct Cut {
    Span span;
    std::string replacement;
  };
  struct StubFunction {
    std::string file;
    std::string signature;
    std::string head;
    std::string body;  // On one line.
  };

  bool cutAround(const Place& error, const Outline& outline, std::vector<Cut>& cuts);
  bool keepFirstDefinitions(const std::vector<Diagnostic>& errors);
  bool defineWhatIsMissing(const std::vector<Diagnostic>& errors);
  static void cutBrokenStatements(const Statement& statement, std::vector<Cut>& cuts);
  std::optional<std::string> stubBody(const Signature& function, const std::string& source) const;
  Cut stubFor(const Function& function, const std::string& source) const;
  void apply(const std::string& file, std::vector<Cut> cuts);

  const Assignment& assignment_;
  Submission work_;
  std::multimap<std::string, StubFunction> stubs_;  // By qualified name.
  std::vector<SetAside> setAside_;
  std::vector<CodePart> damaged_;
};

}  // namespace fenkit
