#include "support/places.hpp"

#include "support/errors.hpp"

namespace fenkit {
namespace {

fs::path existingKit(const fs::path& folder) {
  if (!fs::is_directory(folder)) {
    throw GraderFault("The kit's data should be in " + folder.string() + ", which does not exist.");
  }
  return fs::canonical(folder);
}

}  // namespace

fs::path programFolder() {
  return fs::read_symlink("/proc/self/exe").parent_path();
}

std::optional<fs::path> findKitProgram(const std::string& name) {
  for (const fs::path& folder :
       {programFolder(), programFolder().parent_path() / "libexec/fenkit"}) {
    if (fs::exists(folder / name)) {
      return folder / name;
    }
  }
  return std::nullopt;
}

fs::path fenkitRoot() {
  const std::optional<std::string> source = tryReadFile(programFolder() / "fenkit-home");
  return existingKit(programFolder() / source.value_or("../share/fenkit"));
}

fs::path kitHome() {
  const std::optional<std::string> chosen = environment("FENKIT_HOME");
  return chosen ? existingKit(*chosen) : fenkitRoot();
}

}  // namespace fenkit
