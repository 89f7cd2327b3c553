#include "commands/student_folder.hpp"
#include "support/errors.hpp"

namespace fenkit {

int checkCommand(CommandLine& line) {
  StudentArguments arguments;
  bool json = false;
  line.add_option("STEP", arguments.step, "Only this step, or `practice` for the warm-ups");
  addFolderFlag(line, arguments);
  addBuildFlags(line, arguments.grading);
  addFullFlag(line, arguments.full);
  addJsonFlag(line, json);
  line.read();

  Record record;
  bool passes = false;
  try {
    arguments.grading.onlyOnce = true;
    StudentFolder named(arguments);
    StudentFolder& folder = json ? named : named.inFocus();
    record = folder.check();
    requireNoFault(record);
    print(json ? "" : folder.report(record));
    print(json ? "" : folder.reviewIfDone(record));
    // Warm-ups never stand in for the assignment, and count only where they were asked for.
    passes = &folder == &named && isDone(record, folder.step()) &&
             !(folder.assignment().isWarmUps() &&
               stepToShow(record, folder.assignment(), folder.step()) != nullptr);
  } catch (const GraderFault& fault) {
    record.status = Status::GraderFault;
    record.message = fault.what();
  }
  print(json ? jsonText(record) + "\n" : "");
  requireNoFault(record);
  return passes ? 0 : 1;
}

}  // namespace fenkit
