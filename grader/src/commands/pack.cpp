#include <fmt/format.h>

#include "commands/student_folder.hpp"
#include "intake/archive.hpp"
#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace fenkit {

int packCommand(CommandLine& line) {
  StudentArguments arguments;
  std::string out = "submission.zip";
  addFolderFlag(line, arguments);
  line.add_option("--out", out, "Where to write it; otherwise submission.zip")->option_text("FILE");
  line.read();

  StudentFolder folder(arguments);
  const fs::path zip = out;
  if (lowerCase(zip.extension().string()) != ".zip") {
    throw UsageError("The name after --out must end in .zip.");
  }
  const Files files = filesToHandIn(folder.assignment(), folder.path());
  writeFileAtomically(zip, makeZip(files));
  print(wrapped(
      printable(fmt::format("Wrote {}, with {}.", zip.string(), joinWithAnd(namesOf(files))))));

  // The zip itself is checked, so that the score is that of what gets handed in.
  const Record record = requireNoFault(folder.check(zip));
  print(fmt::format(
      "\nOn the visible cases it scores {}/{}{}.\n", record.score, record.maxScore,
      record.extraCredit > 0 ? fmt::format(", and {} for extra credit", record.extraCredit) : ""));
  if (!isDone(record, "")) {
    print(fmt::format(
        "{} To see what to fix: {}\n",
        record.status == Status::DoesNotCompile ? "It does not compile!" : "Some steps fail.",
        printable(folder.context().call("check"))));
  }
  return 0;
}

}  // namespace fenkit
