#include "instructor/authoring/reword.hpp"

#include <fmt/format.h>

#include "instructor/commands/commands.hpp"
#include "support/unicode.hpp"

namespace fenkit {

int rewordCommand(CommandLine& line) {
  std::string oldText;
  std::string newText;
  line.add_option("OLD", oldText, "A text of assignment.toml, its name, or a part")->required();
  line.add_option("NEW", newText, "What takes its place")->required();
  line.read();

  const Assignment assignment = loadAssignment(kitHome());
  const Rewording rewording = chooseRewording(assignment.texts, oldText, newText);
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
