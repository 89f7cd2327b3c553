#include "commands/student_folder.hpp"
#include "support/errors.hpp"

namespace fenkit {

int checkCommand(CommandLine& line) {
  StudentArguments arguments;
  bool json = false;
  line.add_option("STEP", arguments.step, "Only this step");
  addFolderFlag(line, arguments);
  addBuildFlags(line, arguments.grading);
  addFullFlag(line, arguments.full);
  addJsonFlag(line, json);
  line.read();

  Record record;
  try {
    arguments.grading.onlyOnce = true;
    StudentFolder folder(arguments);
    record = folder.check(folder.path());
    if (!json && record.status != Status::GraderFault) {
      print(folder.report(record));
      print(folder.review(record));
    }
  } catch (const GraderFault& fault) {
    record.status = Status::GraderFault;
    record.message = fault.what();
  }
  if (json) {
    print(jsonText(record) + "\n");
  }
  if (record.status == Status::GraderFault) {
    throw GraderFault(record.message);
  }
  return isDone(record, arguments.step) ? 0 : 1;
}

}  // namespace fenkit
