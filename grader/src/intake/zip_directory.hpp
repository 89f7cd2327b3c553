// The list at the end of a zip. libarchive reads it too, but does not tell these three things.
#pragma once

#include <functional>
#include <map>

#include "support/text.hpp"

namespace fenkit {

struct ZipDirectory {
  enum class State {
    Whole,    // Or the file is no zip.
    Missing,  // The zip was cut short.
    Foreign,  // The same, and the last list in it is that of a zip inside it.
  };

  State state = State::Whole;
  bool usesDeflate64 = false;
  // The paths that are not ASCII, by their composed form: each entry's own spelling, in order.
  std::map<std::string, Strings> spellings;
};

// `read` gives the bytes at an offset, or fewer at the end of the file.
ZipDirectory readZipDirectory(uint64_t size,
                              const std::function<std::string(uint64_t, size_t)>& read);

}  // namespace fenkit
