// How far each line is from the evidence. Edits are tried in the order of that plus their cost.
#pragma once

#include "syntax/source_file.hpp"

namespace fenkit {

using FileAndLine = std::pair<std::string, size_t>;

class LineDistances {
 public:
  static constexpr int kFar = 3;

  void add(const std::string& file, size_t line, int distance);
  int of(const std::string& file, size_t line) const;

  // Adds the lines at which these names are declared or get their values.
  void addOrigins(const SourceFile& file, const std::set<std::string>& names, int distance);
  // From each line to the condition that guards it, and to where its names get their values.
  void spread(const SourceFiles& files);

 private:
  void addSpan(const SourceFile& file, Span span, int distance);
  void addGuard(const SourceFile& file, size_t line, int distance);

  std::map<FileAndLine, int> distances_;
};

}  // namespace fenkit
