// The sources of an upload that could be the student's, by the file that each could be.
#pragma once

#include "assignment/assignment.hpp"
#include "intake/file_choice.hpp"
#include "intake/repair.hpp"
#include "intake/upload.hpp"

namespace fenkit {

class SourceIndex {
 public:
  SourceIndex(const Upload& upload, const Assignment& assignment);

  const Upload& upload() const { return upload_; }

  // As UTF-8 with line feeds. Empty for a source that is too large.
  std::string textOf(const std::string& path) const;

  // Adds a repair if textOf() has to convert this source from UTF-16.
  void noteConversion(const std::string& path, Repairs& repairs) const;

  // `stub` may be null.
  std::vector<Candidate> candidatesFor(const std::string& name, const std::string* stub) const;

  // The .cpp files that go by no name of the assignment's.
  Strings ownSources() const;

  // The student's or given file that `path` could be, or nothing.
  std::string kitNameFor(const std::string& path) const;

  // Why `best`, from likeliest(), cannot be used as `name`, or nothing.
  std::optional<std::string> obstacle(const std::string& name,
                                      const std::vector<Candidate>& best) const;

 private:
  const Upload& upload_;
  std::map<std::string, Strings> pathsByLooseName_;
  std::map<std::string, Strings> kitNames_;  // By loose name.
};

}  // namespace fenkit
