#include "instructor/authoring/reword.hpp"

#include <fmt/format.h>

#include "commands/commands.hpp"
#include "support/unicode.hpp"

namespace fenkit {

int rewordCommand(const Arguments& arguments) {
  const Assignment assignment = loadAssignment(kitHome());
  const Rewording rewording =
      chooseRewording(assignment.texts, arguments.oldText, arguments.newText);
  const std::map<std::string, size_t> places = rewordKit(assignment.home, rewording);
  if (places.empty()) {
    print("That is what it says already. Nothing was changed.\n");
    return 0;
  }
  for (const auto& [before, after] : rewording) {
    print(before == after ? "" : fmt::format("\"{}\" is now \"{}\"\n", printable(before), after));
  }
  for (const auto& [file, count] : places) {
    print(fmt::format("  {:3} in {}\n", count, printable(file)));
  }
  print(fmt::format("Changed {}. Next: {} verify, and export again.\n",
                    countOf(places.size(), "file"), printable(commandName())));
  return 0;
}

}  // namespace fenkit
