// A class, and the texts that are made of it.
#pragma once

#include "instructor/class/copies.hpp"
#include "instructor/lms/lms.hpp"
#include "instructor/upload/import_file.hpp"

namespace fenkit {

struct GradedClass {
  const Assignment& assignment;
  Policy policy;
  const Lms& lms;  // Of the download.
  std::vector<Student> students;
  Strings strays = {};    // Files that belong to no one.
  Strings warnings = {};  // About the class as a whole: the download's layout, or the policy.
  std::vector<Student> earlier = {};  // Of earlier terms, to look for copies in.
  Strings changedByUpgrade = {};  // A line for each grade that an older policy's file now changes.
  std::optional<ImportFile> importFile = {};
  std::string command = {};  // The one that was run, for the report to tell markers.

  // Those who get feedback, and a line in the results.
  std::vector<const Student*> listed() const {
    std::vector<const Student*> those;
    for (const Student& student : students) {
      if (student.isListed()) {
        those.push_back(&student);
      }
    }
    return those;
  }
  Strings gradebookRemarks() const { return importFile ? importFile->remarks : Strings{}; }
};

std::string gradesCsv(const GradedClass& graded);
std::string resultsJson(const GradedClass& graded);
std::string reportHtml(const GradedClass& graded);
std::string feedbackText(const Student& student, const Assignment& assignment);

// For the terminal: the outcome, and what needs a look.
std::string classSummary(const GradedClass& graded);

}  // namespace fenkit
