#include "mend/where.hpp"

#include "commands/student_folder.hpp"
#include "report/mend_report.hpp"
#include "support/errors.hpp"

namespace fenkit {

int whereCommand(const Arguments& arguments) {
  StudentFolder folder(arguments);
  Where where;
  const Record record = folder.withWork(folder.path(), [&](const Submission& submission) {
    Record graded = folder.grader().grade(submission);
    where = whereToLook(folder.grader(), submission, graded);
    return graded;
  });
  if (arguments.json) {
    print(toJson(toValue(record, where)) + "\n");
  }
  if (record.status == Status::GraderFault) {
    throw GraderFault(record.message);
  }
  if (!arguments.json) {
    const std::string shown = folder.shown("");
    print(whereReport(record, where, shown == "." ? "" : shown));
  }
  return hasBeenGraded(record.status) ? 0 : 1;
}

}  // namespace fenkit
