// The offsets are those of PKWARE's APPNOTE, sections 4.3.12 to 4.3.16.
#include "intake/zip_directory.hpp"

#include "support/unicode.hpp"

namespace fenkit {
namespace {

uint64_t littleEndian(std::string_view bytes, size_t start, size_t size) {
  uint64_t number = 0;
  for (size_t i = std::min(start + size, bytes.size()); i > start; i--) {
    number = number << 8U | static_cast<unsigned char>(bytes[i - 1]);
  }
  return number;
}

void readZipEntries(std::string_view list, ZipDirectory& directory) {
  constexpr size_t kFixedSize = 46;
  constexpr uint64_t kDeflate64 = 9;
  while (list.size() >= kFixedSize && list.starts_with("PK\x01\x02")) {
    directory.usesDeflate64 = directory.usesDeflate64 || littleEndian(list, 10, 2) == kDeflate64;
    const size_t nameSize = littleEndian(list, 28, 2);
    const std::string name = replaceAll(list.substr(kFixedSize, nameSize), "\\", "/");
    if (std::any_of(name.begin(), name.end(), [](unsigned char c) { return c >= 0x80; }) &&
        isUtf8(name)) {
      directory.spellings[composed(name)].push_back(name);
    }
    const size_t size =
        kFixedSize + nameSize + littleEndian(list, 30, 2) + littleEndian(list, 32, 2);
    list.remove_prefix(std::min(size, list.size()));
  }
}

}  // namespace

ZipDirectory readZipDirectory(uint64_t size,
                              const std::function<std::string(uint64_t, size_t)>& read) {
  constexpr size_t kEndSize = 22;
  constexpr size_t kLocatorSize = 20;
  constexpr size_t kLongestTail = kLocatorSize + kEndSize + 0xFFFF;
  constexpr size_t kMostListBytes = size_t{8} << 20;
  ZipDirectory directory;
  if (read(0, 4) != "PK\x03\x04") {
    return directory;
  }
  const uint64_t tailStart = size - std::min<uint64_t>(size, kLongestTail);
  const std::string tail = read(tailStart, kLongestTail);
  const size_t end = tail.rfind("PK\x05\x06");
  if (end == std::string::npos || end + kEndSize > tail.size()) {
    directory.state = ZipDirectory::State::Missing;
    return directory;
  }
  uint64_t listEnd = tailStart + end;
  uint64_t listSize = littleEndian(tail, end + 12, 4);
  uint64_t listStart = littleEndian(tail, end + 16, 4);
  if (end >= kLocatorSize && tail.compare(end - kLocatorSize, 4, "PK\x06\x07") == 0) {
    listEnd = std::min(littleEndian(tail, end - kLocatorSize + 8, 8), size);
    const std::string zip64 = read(listEnd, 56);
    listSize = littleEndian(zip64, 40, 8);
    listStart = littleEndian(zip64, 48, 8);
  }
  // An inner zip counts from its own start. Some programs let the offset overflow.
  if (static_cast<uint32_t>(listStart + listSize) != static_cast<uint32_t>(listEnd) ||
      listSize > listEnd) {
    directory.state = ZipDirectory::State::Foreign;
    return directory;
  }
  readZipEntries(read(listEnd - listSize, std::min<uint64_t>(listSize, kMostListBytes)), directory);
  return directory;
}

}  // namespace fenkit
