#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "commands/student_folder.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/interrupt.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// Polling also works on a Windows drive under WSL, where no change is ever announced.
constexpr int kPollMilliseconds = 200;

// Gives keys as they are pressed, without echo, and puts the terminal back afterwards.
class Keyboard {
 public:
  Keyboard() : isTerminal_(tcgetattr(STDIN_FILENO, &before_) == 0) {
    termios keyByKey = before_;
    keyByKey.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    keyByKey.c_cc[VMIN] = 1;
    keyByKey.c_cc[VSUSP] = _POSIX_VDISABLE;
    if (isTerminal_) {
      tcsetattr(STDIN_FILENO, TCSANOW, &keyByKey);
    }
  }
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard() {
    if (isTerminal_) {
      tcsetattr(STDIN_FILENO, TCSAFLUSH, &before_);
    }
  }

  // 0 if none comes in time.
  char waitForKey() {
    pollfd input{ended_ ? -1 : STDIN_FILENO, POLLIN, 0};
    char key = 0;
    if (poll(&input, 1, kPollMilliseconds) > 0) {
      ended_ = read(STDIN_FILENO, &key, 1) <= 0;
    }
    throwIfInterrupted();
    return key;
  }

 private:
  termios before_{};
  bool isTerminal_;
  bool ended_ = false;
};

// By content, so that it does not matter how an editor saves.
std::string stateOfWork(const fs::path& folder) {
  try {
    return hashOfFiles(readUpload(folder).sources);
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
}

void showWhereAndGoOn(StudentArguments arguments) {
  arguments.step.clear();
  try {
    showWhere(arguments, false);
  } catch (const GraderFault& fault) {
    print(printableLines(fault.what()) + "\n");
  }
}

}  // namespace

int watchCommand(CommandLine& line) {
  StudentArguments arguments;
  line.add_option("STEP", arguments.step, "Only this step");
  addFolderFlag(line, arguments);
  addBuildFlags(line, arguments.grading);
  addFullFlag(line, arguments.full);
  line.read();

  StudentFolder folder(arguments);
  folder.grader();
  Keyboard keyboard;
  const bool canRedraw = isatty(STDOUT_FILENO) != 0 && environment("TERM") != "dumb";
  const std::string keys = "Watching. Keys: h hint, w where, r rerun, q quit";
  std::string checked;
  std::string seen = stateOfWork(folder.path());
  Record record;
  for (char key = 'r'; key != 'q' && key != 'Q' && key != '\x04'; key = keyboard.waitForKey()) {
    // A save has settled once two looks agree.
    const std::string before = std::exchange(seen, stateOfWork(folder.path()));
    if (key == 'r' || key == 'R' || (seen != checked && seen == before)) {
      checked = seen;
      print(canRedraw ? "\r\x1b[KChecking..." : "");
      record = folder.check(folder.path());
      print((canRedraw ? "\x1b[H\x1b[2J" : "\n") + folder.report(record));
      print(folder.review(record) + keys + (canRedraw ? "" : "\n"));
    } else if (key == 'h' || key == 'H') {
      const StepResult* step = stepToMend(record, arguments.step);
      const char* const noHint =
          isDone(record, arguments.step) ? "Every step passes.\n" : "Fix the error first.\n";
      print("\n\n" + (step == nullptr ? noHint : folder.nextHint(step->name)) + keys);
    } else if (key == 'w' || key == 'W') {
      print("\n\nTrying small changes...\n\n");
      showWhereAndGoOn(arguments);
      print(keys + (canRedraw ? "" : "\n"));
    }
  }
  print("\n");
  return 0;
}

}  // namespace fenkit
