// Reads a step's cases from grader/assignment/cases/STEP.toml.
#pragma once

#include <functional>

#include "assignment/assignment.hpp"
#include "assignment/table.hpp"

namespace fenkit {

// Gives the text of a file by its path from the kit's home.
using KitReader = std::function<std::string(const std::string& path)>;

std::vector<Case> readCases(const Table& file, const Assignment& assignment, const KitReader& read);

// A case with no expected values yet. The `{}` in `input` stands for `value`, and is marked.
Case caseFrom(const Table& group, const std::string& call, const std::string& input,
              const std::string& value, const Assignment& assignment);

}  // namespace fenkit
