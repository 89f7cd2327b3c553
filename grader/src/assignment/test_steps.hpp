// Reads the steps whose cases are an instructor's own tests: a GoogleTest suite, or a folder of
// inputs for a whole program.
#pragma once

#include "assignment/cases.hpp"

namespace fenkit {

// Of a test file.
struct TestName {
  std::string suite;
  std::string name;
  bool hasInstances;  // It is parameterised or typed.

  std::string full() const { return suite + "." + name; }
};

// Those that it writes out with TEST or one of its kin, and does not disable.
std::vector<TestName> testsIn(const std::string& source);

// `listed` is a name as GoogleTest lists it, such as "Small/Sums.Add/3" for the test "Sums.Add".
bool isInstanceOf(const std::string& listed, const std::string& test);

// A build has all files in one folder, wherever the instructor kept them.
std::string withFlatIncludes(const std::string& source, const Assignment& assignment);

// Fills in the step's program and cases, and adds the programs and the call that those need. The
// hidden cases are in the folder of the same name under solutions/.
void readTestStep(const Table& table, const KitReader& read, Assignment& assignment, Step& step);

// The student's `sources` with the given ones. Its main() is a given one, if there is one.
Program wholeProgramOf(const Strings& sources, const Assignment& assignment);

}  // namespace fenkit
