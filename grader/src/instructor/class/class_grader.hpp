// Grades a class's students, and keeps each result in the output folder, so that the next run has
// only what is new to do.
#pragma once

#include "grade/grader.hpp"
#include "instructor/class/output_folder.hpp"
#include "instructor/students/student.hpp"

namespace fenkit {

// Safe to use from several threads, each on a student of its own.
class ClassGrader {
 public:
  ClassGrader(const Assignment& assignment, const Policy& policy, const GradeOptions& options,
              OutputFolder& out);

  // Gives them their record, with any mend that was found before, and writes their files to
  // submissions/.
  void grade(Student& student);

  // For one who awaits it. After a fault in the search, they still do.
  void seekMendFor(Student& student);

 private:
  std::string keyOf(const Submission& submission) const;
  Record keptOrGraded(const Submission& submission);
  void gradeWork(Student& student);
  void keepFiles(const Upload& upload, const Submission& submission, Student& student);
  void checkEarlierAttempts(Student& student);
  bool recallMend(Student& student);

  const Assignment& assignment_;
  const Policy& policy_;
  Grader grader_;
  OutputFolder& out_;
  std::string slipsHash_;
};

// Are the required files the stubs, but for comments and spacing?
bool isUntouched(const Files& files, const Assignment& assignment);

}  // namespace fenkit
