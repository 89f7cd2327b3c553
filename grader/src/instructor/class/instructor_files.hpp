// policy.toml and adjustments.csv. They are made if they are missing, and never written again.
#pragma once

#include "assignment/assignment.hpp"
#include "instructor/class/output_folder.hpp"
#include "instructor/policy/adjustments.hpp"
#include "instructor/policy/policy.hpp"

namespace fenkit {

class InstructorFiles {
 public:
  // An empty path stands for the usual file in `out`. One that is named must be there.
  InstructorFiles(const fs::path& out, const fs::path& policy, const fs::path& adjustments);

  // These throw an error that says where the file is wrong.
  Policy policy() const;
  std::vector<Adjustment> adjustments(const std::vector<Person>& people) const;

  // What the instructor may have overlooked in them.
  Strings warnings(const std::vector<Person>& people, const std::vector<Adjustment>& adjustments,
                   const Assignment& assignment) const;

  // Gives the names of those that it made.
  Strings makeMissing(const std::vector<Person>& people, OutputFolder& out) const;

 private:
  struct File {
    fs::path path;
    bool isNamed;
    bool isThere;
  };

  static File fileFor(const fs::path& named, const fs::path& usual);

  File policy_;
  File adjustments_;
};

}  // namespace fenkit
