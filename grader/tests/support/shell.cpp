#include "support/shell.hpp"

#include <sys/wait.h>

#include <cstdlib>

namespace fenkit {

std::string shellWord(const std::string& text) {
  return "'" + replaceAll(text, "'", "'\\''") + "'";
}

Ran shell(const std::string& script, const fs::path& folder) {
  const TempFolder scratch;
  const fs::path file = scratch.path() / "script";
  writeFile(file, "PATH=" + shellWord(BUILD_FOLDER "/bin") + ":$PATH\ncd " + shellWord(folder) +
                      " || exit 99\n" + script + "\n");
  const std::string name = shellWord(file);
  const int status =
      std::system(("bash " + name + " </dev/null >" + name + ".out 2>" + name + ".err").c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readFile(file.string() + ".out"),
          readFile(file.string() + ".err")};
}

Setting::Setting(const char* name, const std::string& value)
    : name_(name), before_(environment(name)) {
  setenv(name, value.c_str(), 1);
}

Setting::~Setting() {
  before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_);
}

testing::AssertionResult says(const std::string& text, const std::string& part) {
  return contains(text, part) ? testing::AssertionSuccess() << "\"" << part << "\" is in:\n"
                                                            << text.substr(0, 3000)
                              : testing::AssertionFailure() << "\"" << part << "\" is not in:\n"
                                                            << text.substr(0, 3000);
}

}  // namespace fenkit
