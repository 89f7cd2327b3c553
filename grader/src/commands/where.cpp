#include "mend/where.hpp"

#include "commands/student_folder.hpp"
#include "report/mend_report.hpp"

namespace fenkit {

int showWhere(const StudentArguments& arguments, bool json) {
  StudentFolder folder(arguments);
  if (!json && folder.inFocus().assignment().isWarmUps()) {
    print(
        wrapped("`where` looks at the assignment, which you have not begun. For help with a "
                "warm-up, run: " +
                commandName() + " hint"));
    return 0;
  }
  Where where;
  const Record record = folder.withWork(folder.path(), [&](const Submission& submission) {
    Record graded = folder.grader().grade(submission);
    where = whereToLook(folder.grader(), submission, graded);
    return graded;
  });
  print(json ? jsonText(whereJson(record, where)) + "\n" : "");
  requireNoFault(record);
  print(json ? "" : whereReport(record, where, folder.shown()));
  return hasBeenGraded(record.status) ? 0 : 1;
}

int whereCommand(CommandLine& line) {
  StudentArguments arguments;
  bool json = false;
  addFolderFlag(line, arguments);
  addJsonFlag(line, json);
  addBuildFlags(line, arguments.grading);
  line.read();
  return showWhere(arguments, json);
}

}  // namespace fenkit
