// Who handed in what. Each LMS has a reader of its own in this folder.
#pragma once

#include <set>

#include "assignment/assignment.hpp"
#include "instructor/lms/download.hpp"
#include "instructor/policy/lateness.hpp"
#include "intake/submission.hpp"

namespace fenkit {

struct Lms;

// One student's newest attempt.
struct Handin {
  std::string student;
  std::string id;
  bool anonymous = false;  // The id is not the one in the gradebook.
  std::string email;
  std::string studentNumber;
  std::string realName;  // Where the download has a better one than `student`.
  std::string section;
  Timing timing;
  std::string team;          // Shared by those who handed in one piece of work together.
  std::string feedbackPath;  // Where the LMS looks for their feedback in a zip, if it does.
  std::vector<UploadPart> parts;
  std::map<Moment, std::vector<UploadPart>> earlierAttempts;  // Those with other work in them.
  Strings repairs;
  Strings doubts;       // Further repairs, which may have cost points.
  std::string problem;  // If there is one, the work is refused.

  // Adds a folder's files, or a file under the name that the student gave it.
  void add(const Item& item, const std::string& fileName);

  // Nothing if it has none of the assignment's files, or would be refused.
  std::optional<Submission> submission(const Assignment& assignment) const;
};

// How a student is named in a message: "Mira Okonkwo (4417)".
inline std::string labelOf(const std::string& name, const std::string& id) {
  return name.empty() ? id : id.empty() || id == name ? name : name + " (" + id + ")";
}

struct Roster {
  const Lms* lms = nullptr;
  std::vector<Handin> handins;
  Strings strays = {};  // What belongs to no one.
  Strings warnings = {};
  std::set<const Item*> claimed = {};  // The items that its reader could place.
};

// What one LMS makes of the items at one level. It leaves `lms` and `strays` to rosterAs().
using DownloadReader = Roster(const Items& items, const Assignment& assignment);
DownloadReader readBlackboard;
DownloadReader readBrightspace;
DownloadReader readCanvas;
DownloadReader readFolders;
DownloadReader readGradescope;
DownloadReader readMoodle;

// Adds what a scores.csv of Classroom 50 says to the students of readFolders().
void addClassroom50Scores(const Items& items, Roster& roster);

// What that LMS's reader does not claim of `items` is a stray.
Roster rosterAs(const Lms& lms, const Items& items, const Assignment& assignment);

// `folders` has a student for each folder or archive of `items`, in their order. Gives the students
// inside them if those are sections, and otherwise `folders`.
Roster withSections(Roster folders, const Items& items, Download& download,
                    const Assignment& assignment);

// An LMS must explain at least as many items as it leaves folders and archives unexplained.
std::optional<Roster> rosterOfAnLms(const Items& items, const Assignment& assignment);

// Is this the inside of one student's folder?
bool isOneProject(const Items& items, const Assignment& assignment);

bool couldBeAStudentFile(const std::string& name, const Assignment& assignment);

// Finds the layout, also below wrapping folders. Students come in order of name and id. Throws a
// UsageError if there are none.
Roster readRoster(const fs::path& path, Download& download, const Assignment& assignment);

}  // namespace fenkit
