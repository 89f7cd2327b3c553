#include "inspect/review.hpp"

#include "commands/student_folder.hpp"

namespace fenkit {

int reviewCommand(CommandLine& line) {
  StudentArguments arguments;
  addFolderFlag(line, arguments);
  line.read();

  StudentFolder folder(arguments);
  const Record record = requireNoFault(folder.check());
  if (record.status != Status::Graded) {
    print(folder.report(record) + "\nThe review needs code that compiles.\n");
    return 1;
  }
  print(reviewText(reviewWork(folder.grader().builder(), folder.read())));
  return 0;
}

}  // namespace fenkit
