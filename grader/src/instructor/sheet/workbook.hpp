// Reads .xlsx. It is a zip of XML files, so libarchive and pugixml do the work: neither Debian 12
// nor Ubuntu 22.04 has a C or C++ library that reads it.
#pragma once

#include "support/text.hpp"

namespace fenkit {

// Each visible worksheet as UTF-8 with commas. A formula gives its last result. Dates and
// percentages are written as such, so that none passes for a plain number. Throws a UsageError.
Strings worksheetsAsCsv(std::string_view bytes, const std::string& fileName);

}  // namespace fenkit
