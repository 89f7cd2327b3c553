// Grades a class's students, and keeps each result in the output folder, so that the next run has
// only what is new to do.
#pragma once

#include "grade/grader.hpp"
#include "instructor/class/class_result.hpp"
#include "instructor/class/output_folder.hpp"

namespace fenkit {

// Safe to use from several threads, each on a student of its own.
class ClassGrader {
 public:
  ClassGrader(const Assignment& assignment, const GradeOptions& options, OutputFolder& out);

  // Gives them their record, and writes their files to submissions/.
  void grade(GradedStudent& student);

  // These two are for a student who has been graded. The first gives them what an earlier search
  // found, if there was one. A fault in a search only adds a doubt.
  bool recallMend(GradedStudent& student);
  void seekMendFor(GradedStudent& student);

 private:
  std::string keyOf(const Submission& submission) const;
  std::string mendKeyOf(const GradedStudent& student);
  Record keptOrGraded(const Submission& submission);
  void keepFiles(const Submission& submission, GradedStudent& student);

  const Assignment& assignment_;
  Grader grader_;
  OutputFolder& out_;
  std::string slipsHash_;
  std::mutex mutex_;
  std::map<const Handin*, std::string> mendKeys_;
};

}  // namespace fenkit
