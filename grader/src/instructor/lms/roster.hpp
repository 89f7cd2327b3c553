// Who handed in what. Each LMS has a reader of its own in this folder.
#pragma once

#include <set>

#include "assignment/assignment.hpp"
#include "instructor/lms/download.hpp"

namespace fenkit {

// One student's newest attempt.
struct Handin {
  std::string student;
  std::string id;
  bool anonymous = false;  // The id is not the one in the gradebook.
  std::string email;
  std::string studentNumber;
  std::string realName;  // Where the download has a better one than `student`.
  std::string section;
  std::optional<bool> late;  // If the LMS says, or the time and the policy do.
  std::string submitted;     // As Moment::text() gives it, if the LMS says.
  std::string team;          // Shared by those who handed in one piece of work together.
  std::string feedbackPath;  // Where the LMS looks for their feedback in a zip, if it does.
  // For a student who is not in the download: their place among the gradebook's students.
  std::optional<size_t> gradebookRow;
  std::vector<UploadPart> parts;
  Strings repairs;
  Strings doubts;       // Further repairs, which may have cost points.
  std::string problem;  // If there is one, the work is refused.

  // Adds a folder's files, or a file under the name that the student gave it.
  void add(const Item& item, const std::string& fileName);
};

// How a student is named in a message: "Mira Okonkwo (4417)".
inline std::string labelOf(const std::string& name, const std::string& id) {
  return name.empty() ? id : id.empty() || id == name ? name : name + " (" + id + ")";
}

struct Roster {
  std::string layout;  // "Canvas", or kFolderLayout.
  std::vector<Handin> handins;
  Strings strays;  // What belongs to no one.
  Strings warnings{};
};

inline const char* const kFolderLayout = "folders";

// What one reader makes of the items at one level.
struct Reading {
  std::vector<Handin> handins;
  std::set<const Item*> claimed;
  Strings warnings;
};

Reading readCanvas(const Items& items, const Assignment& assignment);
Reading readMoodle(const Items& items, const Assignment& assignment);
Reading readBlackboard(const Items& items, const Assignment& assignment);
Reading readBrightspace(const Items& items, const Assignment& assignment);
Reading readGradescope(const Items& items, const Assignment& assignment);
Reading readFolders(const Items& items, const Assignment& assignment);

// Adds what a scores.csv of Classroom 50 says to the students of readFolders().
void addClassroom50Scores(const Items& items, Reading& reading);

// What the reading does not claim of `items` is a stray.
Roster rosterFrom(const char* layout, Reading reading, const Items& items);

// An LMS must explain at least as many items as it leaves folders and archives unexplained.
std::optional<Roster> rosterOfAnLms(const Items& items, const Assignment& assignment);

// Is this the inside of one student's folder?
bool isOneProject(const Items& items, const Assignment& assignment);

bool couldBeAStudentFile(const std::string& name, const Assignment& assignment);

// Finds the layout, also below wrapping folders. Students come in order of name and id. Throws a
// UsageError if there are none.
Roster readRoster(const fs::path& path, Download& download, const Assignment& assignment);

}  // namespace fenkit
