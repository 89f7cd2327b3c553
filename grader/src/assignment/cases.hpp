// Reads a step's cases from grader/assignment/cases/STEP.toml.
#pragma once

#include <functional>

#include "assignment/assignment.hpp"
#include "assignment/table.hpp"

namespace fenkit {

// Gives the text of a file by its path from the kit's home.
using KitReader = std::function<std::string(const std::string& path)>;

// Fills in the step's groups and its refusal.
void readCases(const Table& file, const Assignment& assignment, const KitReader& read, Step& step);

// From `inputs`, or `input` and `second`. What a table lacks is taken from `usual`.
Strings inputsIn(const Table& table, Strings usual);

}  // namespace fenkit
