#pragma once

#include "commands/commands.hpp"
#include "commands/student_work.hpp"
#include "report/check_report.hpp"

namespace fenkit {

// What a student's commands have in common on the command line.
struct StudentArguments {
  std::string folder;  // Empty for exercises/.
  std::string step;    // Empty for all. It may name a warm-up, or be "practice" for all of those.
  GradeOptions grading;
  bool full = false;
};

void addFolderFlag(CommandLine& line, StudentArguments& arguments);

// The student's work or their warm-ups, and what each of their commands needs to look at it.
class StudentFolder {
 public:
  // Throws a UsageError for a folder or a step that does not exist.
  explicit StudentFolder(StudentArguments arguments);

  Assignment& assignment() { return assignment_; }
  const fs::path& path() const { return folder_; }
  const std::string& step() const { return arguments_.step; }
  // The folder as the student would type it. Empty for the current one.
  fs::path shown() const;

  // The warm-ups, if no step was named and the assignment is not begun. Otherwise this.
  StudentFolder& inFocus();

  Grader& grader();
  Submission read() const { return findSubmission(readUpload(folder_), assignment_); }
  // A grader that cannot start, or work that cannot be read, is a status too.
  Record withWork(const fs::path& work, const std::function<Record(const Submission&)>& use);
  Record check(const fs::path& work);
  Record check() { return check(folder_); }

  CheckContext context() const;
  std::string report(const Record& record) const;
  // Remarks on the C++, once every step passes. Otherwise nothing, at no cost.
  std::string reviewIfDone(const Record& record);
  TextStyle style() const;

  // The first hint that they have not seen yet; after the last, all of them.
  std::string nextHint(const std::string& step) const;
  // The same, for the step that `record` shows.
  std::string hintAfter(const Record& record) const;

 private:
  bool hasBegun() const;

  StudentArguments arguments_;
  Assignment assignment_;
  fs::path folder_;
  std::unique_ptr<Grader> grader_;
  std::unique_ptr<StudentFolder> warmUps_;
  const StudentFolder* waiting_ = nullptr;  // The assignment, if these warm-ups were not asked for.
};

// Looks for the line that holds the mistake, and prints it. Gives the exit code of `where`.
int showWhere(const StudentArguments& arguments, bool json);

}  // namespace fenkit
