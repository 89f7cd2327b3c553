// A graded class, as the renderers in this folder take it.
#pragma once

#include "instructor/class/copies.hpp"
#include "instructor/gradebook/gradebook.hpp"
#include "instructor/policy/final_grade.hpp"

namespace fenkit {

struct GradedStudent {
  const Handin* handin = nullptr;
  std::string name;      // As the gradebook has it, or else as the download does.
  std::string section;   // Empty where it is not known.
  std::string fileName;  // Of their feedback and their folder; see fileNamesFor().
  Record record;
  FinalGrade grade;
  // With `same_as`: the student whose work this is. The two also share `handin->team`.
  std::optional<size_t> workOf;
  Strings doubts;                // Repairs that may have cost points, and other reasons to look.
  bool checkAtAnyScore = false;  // One of them matters even with full marks.
  Files code;                    // As much of it as the report shows.
  std::vector<ComparedFile> comparedFiles;
  bool isUntouched = false;  // The required files are the stubs, but for comments and spacing.

  bool isWorthACheck() const {
    return checkAtAnyScore || (!doubts.empty() && record.score < record.maxScore);
  }
};

struct ClassResult {
  const Assignment& assignment;
  const Roster& roster;
  std::vector<GradedStudent> students;
  std::optional<FilledGradebook> gradebook;
  Strings warnings;  // About the class as a whole: the download's layout, or the policy.
  std::vector<EarlierWork> earlier{};
};

// Ten times a usual solution. It bounds the memory and the report of a large class.
constexpr size_t kMostCodeShown = 48'000;

// Notes what the report needs of a student's files.
void keepCode(const Files& files, const Assignment& assignment, GradedStudent& student);

// A name for each student that is safe on Linux, macOS and Windows, and unique on each.
Strings fileNamesFor(const std::vector<Handin>& handins);

std::string gradesCsv(const ClassResult& result);
std::string resultsJson(const ClassResult& result);
std::string reportHtml(const ClassResult& result);

std::string feedbackText(const GradedStudent& student, const ClassResult& result);
// The steps that cost points and why, on one line.
std::string lostPointsText(const Record& record);
bool isInFeedbackZip(const GradedStudent& student, const ClassResult& result);
Strings feedbackZipWarnings(const ClassResult& result);

// For the terminal: the outcome, and what needs a look.
std::string classSummary(const ClassResult& result, const Strings& madeFiles,
                         const Strings& removedFiles);

}  // namespace fenkit
