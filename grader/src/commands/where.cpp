#include "commands/student_folder.hpp"
#include "support/errors.hpp"

namespace fenkit {

int whereCommand(const Arguments& arguments) {
  StudentFolder folder(arguments);
  const auto [record, where] = folder.where();
  if (arguments.json) {
    print(toJson(toValue(record, where)) + "\n");
  }
  if (record.status == Status::GraderFault) {
    throw GraderFault(record.message);
  }
  if (!arguments.json) {
    print(folder.report(record, where));
  }
  return hasBeenGraded(record.status) ? 0 : 1;
}

}  // namespace fenkit
