#include "commands/desk.hpp"
#include "support/errors.hpp"

namespace fenkit {

int hintCommand(const Arguments& arguments) {
  Desk desk(arguments);
  if (!arguments.step.empty()) {
    print(desk.nextHint(arguments.step));
    return 0;
  }
  const Record record = desk.check(desk.folder());
  if (record.status == Status::GraderFault) {
    throw GraderFault(record.message);
  }
  const StepResult* step = stepToMend(record, "");
  if (step == nullptr) {
    print("Every step passes. For a hint on extra credit, name its step.\n");
  } else if (record.status != Status::Graded) {
    print(desk.report(record));  // No hint helps before this is mended.
  } else {
    print(desk.nextHint(step->name));
  }
  return 0;
}

}  // namespace fenkit
