#include <fmt/format.h>

#include "instructor/students/student.hpp"

namespace fenkit {
namespace {

constexpr size_t kMostNameBytes = 80;

// Letters of any script stay. Whatever a shell or a file system could mind becomes an underscore.
std::string safePart(const std::string& text) {
  static const Pattern unsafe(R"((\\(x..|u[0-9a-f]{4,6})|[^A-Za-z0-9.\x80-\xFF-])+)");
  static const Pattern edges(R"(^[-._]+|[._]+$)");
  const std::string name = unsafe.replace(printable(replaceAll(text, "\\", "_")), "_");
  return edges.replace(name.substr(0, characterStart(name, kMostNameBytes)), "");
}

}  // namespace

void giveFileNames(std::vector<Student>& students) {
  static const Pattern reservedOnWindows(R"((?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$))");
  std::map<std::string, size_t> uses;
  for (Student& student : students) {
    std::string name = safePart(student.handin.student);
    if (const std::string id = safePart(student.handin.id); !id.empty() && !name.ends_with(id)) {
      name += (name.empty() ? "" : "_") + id;
    }
    name.insert(0, name.empty() ? "student" : reservedOnWindows.foundIn(name) ? "_" : "");
    // No name has a "+" of its own, so these collide with none.
    const size_t use = ++uses[folded(name)];
    student.fileName = use == 1 ? name : fmt::format("{}+{}", name, use);
  }
}

}  // namespace fenkit
