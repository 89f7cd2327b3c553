#include "commands/student_folder.hpp"
#include "support/errors.hpp"

namespace fenkit {

int checkCommand(const Arguments& arguments) {
  Record record;
  try {
    Arguments once = arguments;
    once.grading.onlyOnce = true;
    StudentFolder folder(once);
    record = folder.check(folder.path());
    if (!arguments.json && record.status != Status::GraderFault) {
      print(folder.report(record));
      print(folder.review(record));
    }
  } catch (const GraderFault& fault) {
    record.status = Status::GraderFault;
    record.message = fault.what();
  }
  if (arguments.json) {
    print(toJson(toValue(record)) + "\n");
  }
  if (record.status == Status::GraderFault) {
    throw GraderFault(record.message);
  }
  return stepToMend(record, arguments.step) == nullptr ? 0 : 1;
}

}  // namespace fenkit
