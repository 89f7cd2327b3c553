#include "commands/commands.hpp"

namespace fenkit {

void addJsonFlag(CommandLine& line, bool& json) {
  line.add_flag("--json", json, "Print the result as JSON");
}

void addFullFlag(CommandLine& line, bool& full) {
  line.add_flag("--full", full, "Show all that the compiler said, and how points are counted");
}

void addBuildFlags(CommandLine& line, GradeOptions& options) {
  line.add_flag("--strict", options.strict, "Do not forgive spaces at line ends, or CRLF");
  line.add_flag("--plain", options.plain, "Build and run without the fast path or the cache");
  line.add_flag("--no-sandbox", options.noSandbox, "Run the code with limits, but not isolated");
}

void addGradingFlags(CommandLine& line, GradeOptions& options) {
  addBuildFlags(line, options);
  line.addNumber("--seed", options.seed, 0, INT64_MAX, "Other hidden cases; otherwise 1");
}

}  // namespace fenkit
