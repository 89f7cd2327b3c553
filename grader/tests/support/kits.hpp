// The assignments and files that tests work with. Every person's name in the tests is invented.
#pragma once

#include <random>

#include "grade/grader.hpp"
#include "support/shell.hpp"

namespace fenkit {

fs::path sourceFolder();
fs::path buildFolder();

const Assignment& chess();

// The reference's required files.
Files referenceWork();

// Fails the test if `before` is not in the file.
Files withEdit(Files files, const std::string& before, const std::string& after,
               const std::string& file = "ChessGame.cpp");

Submission submissionOf(const Files& files, const Assignment& assignment = chess());
// With one grader for all tests.
Record gradeChess(const Files& files);
const StepResult& stepOf(const Record& record, const std::string& name);
Files prefixed(const std::string& prefix, const Files& files);

// By way of a macro, since intake would repair a plain #include into that of the student's file.
std::string sourceThatIncludes(const std::string& path);

// Up to `longest` pieces, each of them troublesome to some format.
std::string hostileText(std::mt19937& random, size_t longest = 8);

// A temporary folder with these files.
class Folder : public TempFolder {
 public:
  explicit Folder(const Files& files = {}) { add(files); }
  void add(const Files& files) const;
  fs::path operator/(const std::string& name) const { return path() / name; }
};

// A copy of grader/tests/shout/, a small assignment with no chess in it, which compiles in a
// moment. FENKIT_HOME names it for as long as it lives.
class ShoutKit : public Folder {
 public:
  ShoutKit();
  Assignment load() const { return loadAssignment(path()); }

 private:
  Setting home_{"FENKIT_HOME", path()};
};

// The same, without its extra credit. The student writes `std::string shout(std::string)` in
// shout.cpp. Its steps are `words` (6 points, for "a", "bc" and "def") and `empty` (4 points).
class TinyKit : public ShoutKit {
 public:
  TinyKit();

  // A correct shout.cpp, with `statements` at the start of the function.
  static Files work(const std::string& statements = "");
};

}  // namespace fenkit
