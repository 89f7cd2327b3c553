// The result of grading one submission. Text from a student is raw bytes here; renderers escape it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judge/found_mend.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace fenkit {

enum class Status { Graded, DoesNotCompile, NoFiles, Refused, GraderFault };
enum class StepStatus { Passed, Failed, Skipped };
const char* nameOf(Status status);
const char* nameOf(StepStatus status);

// Was the work itself judged, so that its score says something about it?
inline bool hasBeenGraded(Status status) {
  return status == Status::Graded || status == Status::DoesNotCompile;
}

// A line of the student's code. `file` is empty if there is none to point at.
struct Place {
  std::string file;
  size_t line = 0;
  size_t column = 0;  // In bytes from 1; 0 if unknown.
  std::string text;
};

struct Mistake {
  std::string name;
  std::string explanation;
  std::string rule = {};      // Its place in the catalogue. Not published.
  std::string provenAt = {};  // "FILE:LINE" of a mend's edit, if it is no guess. Not published.
  Place place = {};           // The faulty line, if its rule finds that. Not published.
};

// The lines around the first difference in one channel.
struct Difference {
  std::string channel;    // answer, stdout, stderr or order.
  size_t line = 0;        // From 1.
  size_t column = 0;      // Bytes into the first of `expected` and of `actual`.
  size_t cutBefore = 0;   // Bytes left out at the start of those two, in a very long line.
  bool cutAfter = false;  // Some line goes on past what is kept of it.
  Strings before;         // The equal lines just above.
  Strings expected;
  Strings actual;
  size_t moreExpected = 0;  // Differing lines that are left out.
  size_t moreActual = 0;
  bool nothingPrinted = false;
  std::string description;  // Names the first differing character.
};

struct Failure {
  std::string rule;
  std::string input;  // As a line of code, such as a constructor call.
  size_t markStart = 0;
  size_t markSize = 0;
  bool hidden = false;
  std::string problem;  // Why the case did not finish, if it did not.
  Place place;
  std::optional<Difference> difference;
  std::string mistake;           // The name of one of its step's mistakes, or empty.
  bool onlyAfterOthers = false;  // The same case passes in a process of its own.
  std::string call;  // The name of the case's [[call]], and its inputs: enough to run it again.
  Strings inputs;
};

// The first error of a compile or a link.
struct BuildError {
  Place place;
  std::string message;
  Mistake mistake;  // Empty if the catalogue has none that fits.
  std::string fullText;
};

struct StepResult {
  std::string name;
  StepStatus status = StepStatus::Skipped;
  int score = 0;
  int maxScore = 0;
  bool extraCredit = false;
  size_t casesPassed = 0;
  size_t casesTotal = 0;
  std::string summary;  // A sentence or two where the failures do not say it all.
  std::string working;  // How the score follows from the cases, if some fail.
  std::vector<Mistake> mistakes;
  std::vector<Failure> failures;  // A few of different kinds, the simplest first.
  std::optional<BuildError> buildError;
  std::optional<size_t> sourceBytes;  // For code golf, if the step passed.
  bool notStarted = false;            // For `check` and the search for mends. Not published.
};

// Lines that do not compile, and were left out so that the rest could be graded.
struct SetAside {
  std::string file;
  size_t firstLine = 0;
  size_t lastLine = 0;
};

// The published result.
struct Record {
  Status status = Status::Graded;
  std::string message;  // The cause, unless the status is Graded.
  int score = 0;        // Has no meaning with a GraderFault.
  int maxScore = 0;
  int extraCredit = 0;
  std::vector<StepResult> steps;  // Always every step of the assignment.
  // With DoesNotCompile. The steps may have results of their own, if lines were set aside.
  std::optional<BuildError> buildError;
  std::vector<SetAside> setAside;
  std::string firstToMend;  // The step that holds the first fault. Empty if no required step fails.
  Strings repairs;
  Strings notes;            // For the student: the compiler's useful warnings.
  Strings instructorNotes;  // They cost no points.
  Strings rulesUsed;  // For `verify`: the places of the rules that named something. Not published.
  uint64_t seed = 0;
  bool strict = false;
  std::optional<Mend> mend;  // Only if one was sought and found. It never changes `score`.
};

// Gives it back, or throws the GraderFault that it holds.
Record requireNoFault(Record record);

// The published format, for `Json(record)` and `json.get<Record>()`. A missing key leaves its
// field as it is, and a value of the wrong type throws a Json::exception.
// NOLINTBEGIN(readability-identifier-naming): the library names these.
void to_json(Json& json, const BuildError& error);
void from_json(const Json& json, BuildError& error);
void to_json(Json& json, const StepResult& step);
void from_json(const Json& json, StepResult& step);
void to_json(Json& json, const Record& record);
void from_json(const Json& json, Record& record);
// NOLINTEND(readability-identifier-naming)

}  // namespace fenkit
