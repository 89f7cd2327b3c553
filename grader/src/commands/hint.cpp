#include "commands/student_folder.hpp"
#include "support/errors.hpp"

namespace fenkit {

int hintCommand(CommandLine& line) {
  StudentArguments arguments;
  line.add_option("STEP", arguments.step, "This step, not the first that fails");
  addFolderFlag(line, arguments);
  line.read();

  StudentFolder folder(arguments);
  if (!arguments.step.empty()) {
    print(folder.nextHint(arguments.step));
    return 0;
  }
  const Record record = folder.check(folder.path());
  if (record.status == Status::GraderFault) {
    throw GraderFault(record.message);
  }
  if (isDone(record, "")) {
    print("Every step passes. For a hint on extra credit, name its step.\n");
  } else if (record.status != Status::Graded) {
    print(folder.report(record));  // No hint helps before this is fixed.
  } else {
    print(folder.nextHint(stepToMend(record, "")->name));
  }
  return 0;
}

}  // namespace fenkit
