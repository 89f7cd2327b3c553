#include <fmt/format.h>

#include "commands/student_folder.hpp"
#include "inspect/debugger.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

const char* const kDebuggerHelp = R"(
The line above has not run yet. Type one of these, and press Enter:
  next         Run that line. Enter alone repeats a command.
  step         The same, but go into a function of yours that it calls.
  print NAME   Show a variable or a field.
  continue     Run on to the end, or to a crash.
  quit         Leave the debugger.)";

}  // namespace

int debugCommand(CommandLine& line) {
  StudentArguments arguments;
  line.add_option("STEP", arguments.step, "This step, not the first that fails");
  addFolderFlag(line, arguments);
  line.read();

  StudentFolder named(arguments);
  StudentFolder& folder = named.inFocus();
  findDebugger();
  const Record record = requireNoFault(folder.check());
  const StepResult* result = stepToShow(record, folder.assignment(), folder.step());
  if (record.status == Status::Graded && result == nullptr) {
    print(folder.step().empty() ? "Every step passes. To debug extra credit, name its step.\n"
                                : "That step passes, so there is no case to debug.\n");
    return 0;
  }
  if (record.status != Status::Graded || result->failures.empty() ||
      result->failures[0].call.empty()) {
    print(folder.report(record) +
          "\nThere is no failing case to run yet, so no debugger was started.\n");
    return 1;
  }
  const Step& step = folder.assignment().step(result->name);
  const Failure& failure = result->failures[0];
  TextStyle style = folder.style();
  style.brief = true;
  style.failuresPerStep = 1;
  fmt::print(stderr, "Building {} for the debugger...\n", printable(step.name));
  const Request request = requestBehind(failure, step, folder.assignment());
  debugCase(folder.grader().builder(), folder.read(), step, request,
            "\n" + stepLine(*result, style) + "\n" + indented(stepDetail(*result, style)),
            kDebuggerHelp);
  return 0;
}

}  // namespace fenkit
