#include "commands/student_folder.hpp"

namespace fenkit {

int hintCommand(CommandLine& line) {
  StudentArguments arguments;
  line.add_option("STEP", arguments.step, "This step, not the first that fails");
  addFolderFlag(line, arguments);
  line.read();

  StudentFolder named(arguments);
  StudentFolder& folder = named.inFocus();
  print(folder.step().empty() ? folder.hintAfter(requireNoFault(folder.check()))
                              : folder.nextHint(folder.step()));
  return 0;
}

}  // namespace fenkit
