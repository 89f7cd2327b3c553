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
  std::optional<bool> late;  // If the LMS says.
  std::string submitted;     // "2026-03-02 17:05:11", if the LMS says.
  std::string team;          // Shared by those who handed in one piece of work together.
  std::vector<UploadPart> parts;
  Strings repairs;
  Strings doubts;       // Further repairs, which may have cost points.
  std::string problem;  // If there is one, the work is refused.

  // Adds a folder's files, or a file under the name that the student gave it.
  void add(const Item& item, const std::string& fileName);
};

// How a student is named in a message: "Mira Okonkwo (4417)".
inline std::string labelOf(const std::string& name, const std::string& id) {
  return id.empty() || id == name ? name : name + " (" + id + ")";
}

struct Roster {
  std::string layout;  // "Canvas", or kFolderLayout.
  std::vector<Handin> handins;
  Strings strays;  // What belongs to no one.
};

inline const char* const kFolderLayout = "folders";

// What one reader makes of the items at one level.
struct Reading {
  std::vector<Handin> handins;
  std::set<const Item*> claimed;
};

Reading readCanvas(const Items& items, const Assignment& assignment);
Reading readMoodle(const Items& items, const Assignment& assignment);
Reading readBlackboard(const Items& items, const Assignment& assignment);
Reading readBrightspace(const Items& items, const Assignment& assignment);
Reading readGradescope(const Items& items, const Assignment& assignment);
Reading readFolders(const Items& items, const Assignment& assignment);

bool couldBeAStudentFile(const std::string& name, const Assignment& assignment);

// Finds the layout, also below wrapping folders. Students come in order of name and id. Throws a
// UsageError if there are none.
Roster readRoster(const fs::path& path, Download& download, const Assignment& assignment);

}  // namespace fenkit
