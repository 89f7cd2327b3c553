#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fenkit {

namespace fs = std::filesystem;

// File contents by name.
using Files = std::map<std::string, std::string>;

std::vector<std::string> namesOf(const Files& files);

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();
  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

// Throws a GraderFault: "Cannot <action>: <errno's text>."
[[noreturn]] void failWithErrno(const std::string& action);

// From the start of the file, whatever the descriptor's position.
std::string readAll(const Descriptor& file);
void writeAll(const Descriptor& file, std::string_view bytes, const std::string& name);

std::optional<std::string> tryReadFile(const fs::path& path);

// These throw a GraderFault that names the file and the cause. Missing folders are made.
std::string readFile(const fs::path& path);
void writeFile(const fs::path& path, std::string_view bytes);
// In large blocks, so that Linux may cache the copy in large pages, which are quicker to map.
void copyFile(const fs::path& from, const fs::path& to);
// A reader sees the old file or the new one, never a part. The draft is named `.NAME.NUMBER.part`.
void writeFileAtomically(const fs::path& path, std::string_view bytes);

// Every regular file under `folder`, by its path from there. Empty if there is no such folder.
Files readFolder(const fs::path& folder);

// Is `path` the same as `folder`, or below it? Compares names only.
bool isWithin(const fs::path& path, const fs::path& folder);

// $name, or nothing if it is unset or empty.
std::optional<std::string> environment(const char* name);

// A new folder for its owner alone, removed with all that it holds.
class TempFolder {
 public:
  // In $TMPDIR. The first one also removes those that a killed fenkit left there.
  TempFolder();
  explicit TempFolder(const fs::path& parent, const std::string& prefix = "fenkit-");
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();
  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
  Descriptor inUse_;
};

}  // namespace fenkit
