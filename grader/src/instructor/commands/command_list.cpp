#include "instructor/commands/command_list.hpp"

#include "instructor/commands/commands.hpp"

namespace fenkit {

std::vector<Command> instructorCommands() {
  return {
      {"For instructors", "grade", "Grade one submission", gradeCommand},
      {"", "grade-class", "Grade an LMS download", gradeClassCommand},
      {"", "new", "Make an assignment from your own files", newCommand},
      {"", "verify", "Prove that the assignment grades fairly", verifyCommand},
      {"", "reword", "Change a graded text everywhere", rewordCommand},
      {"", "export handout", "Make the students' copy", exportHandoutCommand},
      {"", "export gradescope", "Make the autograder", exportGradescopeCommand},
      {"For class", "show", "Draw a position, or say what is wrong with it", nullptr, "demo"},
      {"", "demo", "Serve the page for the projector", nullptr, "demo"},
      {"", "classroom", "Let every student work in a browser", nullptr, "classroom"},
  };
}

}  // namespace fenkit
