#pragma once

#include "commands/commands.hpp"
#include "report/check_report.hpp"

namespace fenkit {

// What a student's commands have in common on the command line.
struct StudentArguments {
  std::string folder;  // Empty for exercises/.
  std::string step;    // Empty for all.
  GradeOptions grading;
  bool full = false;
};

void addFolderFlag(CommandLine& line, StudentArguments& arguments);

// The student's work, and what each of their commands needs to look at it.
class StudentFolder {
 public:
  // Throws a UsageError for a folder or a step that does not exist.
  explicit StudentFolder(StudentArguments arguments);

  const Assignment& assignment() const { return assignment_; }
  const fs::path& path() const { return folder_; }
  // A file of the work, as the student would type it.
  std::string shown(const std::string& name) const;

  Grader& grader();
  Record check(const fs::path& work);
  // As Grader::withSubmission(). A grader that cannot start is a status too.
  Record withWork(const fs::path& work, const std::function<Record(const Submission&)>& use);
  std::string report(const Record& record) const;
  // Remarks on the C++, once every step passes. Otherwise nothing, at no cost.
  std::string review(const Record& record);
  TextStyle style() const;

  // The first hint that they have not seen yet; after the last, all of them.
  std::string nextHint(const std::string& step) const;

 private:
  StudentArguments arguments_;
  Assignment assignment_;
  fs::path folder_;
  std::unique_ptr<Grader> grader_;
};

// Looks for the line that holds the mistake, and prints it. Gives the exit code of `where`.
int showWhere(const StudentArguments& arguments, bool json);

}  // namespace fenkit
