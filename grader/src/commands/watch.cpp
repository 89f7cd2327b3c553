#include <fmt/format.h>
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
  unsigned char waitForKey() {
    pollfd input{ended_ ? -1 : STDIN_FILENO, POLLIN, 0};
    unsigned char key = 0;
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
  line.add_option("STEP", arguments.step, "Only this step, or `practice` for the warm-ups");
  addFolderFlag(line, arguments);
  addBuildFlags(line, arguments.grading);
  addFullFlag(line, arguments.full);
  line.read();

  StudentFolder named(arguments);
  StudentFolder* folder = &named.inFocus();
  folder->grader();
  Keyboard keyboard;
  const bool canRedraw = isatty(STDOUT_FILENO) != 0 && environment("TERM") != "dumb";
  std::string checked;
  std::string seen = stateOfWork(named.path());
  Record record;
  for (int key = 'r'; key != 'q' && key != '\x04'; key = std::tolower(keyboard.waitForKey())) {
    // A save has settled once two looks agree.
    const std::string before = std::exchange(seen, stateOfWork(named.path()));
    if (key == 'r' || (seen != checked && seen == before)) {
      checked = seen;
      print(canRedraw ? "\r\x1b[KChecking..." : "");
      folder = &named.inFocus();
      record = folder->check();
      print((canRedraw ? "\x1b[H\x1b[2J" : "\n") + folder->report(record));
      print(folder->reviewIfDone(record));
    } else if (key == 'h') {
      print("\n\n" + (record.buildError ? "Fix the error first.\n" : folder->hintAfter(record)));
    } else if (key == 'w' && !folder->assignment().isWarmUps()) {
      print("\n\nLooking for small fixes...\n\n");
      showWhereAndGoOn(arguments);
    } else {
      continue;
    }
    print(fmt::format("Watching. Keys: h hint, {}r rerun, q quit{}",
                      folder->assignment().isWarmUps() ? "" : "w where, ", canRedraw ? "" : "\n"));
  }
  print("\n");
  return 0;
}

}  // namespace fenkit
