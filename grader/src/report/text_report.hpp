// Records as text for people. All of it is printable UTF-8.
#pragma once

#include <string>

#include "judge/record.hpp"

namespace fenkit {

struct TextStyle {
  bool color = false;
  bool hiddenInputs = true;  // Off where a student could resubmit with them memorised.
  bool full = false;         // All of the compiler's text, and the arithmetic of the points.
  size_t failuresPerStep = 3;
  size_t nameWidth = 12;  // In a step's line.
  bool brief = false;     // Leaves out what would not fit on one screen.
};

// With room for the name of each of the record's steps.
TextStyle fittedTo(const Record& record, TextStyle style);

// "FAIL  parsing      10/14"
std::string stepLine(const StepResult& step, const TextStyle& style);

// What went wrong in a step: its summary, build error and failures. Not indented.
std::string stepDetail(const StepResult& step, const TextStyle& style);

// The error at its line, and its likely cause. Not indented.
std::string buildErrorText(const BuildError& error, const TextStyle& style);

// "a.cpp:7 and a.cpp:12-15"
std::string setAsideText(const Record& record);

// Any compile error, every step with its detail, the repairs and notes, and the score.
std::string gradeReport(const Record& record, const TextStyle& style);

// Colour is for a terminal, and only without $NO_COLOR.
bool wantsColor(int descriptor);

// Breaks printable text at spaces to fit a terminal, and indents each line.
std::string wrapped(const std::string& text, size_t indent = 0);
std::string indented(const std::string& lines);

// A blank line, the heading and the items. Nothing if there are none.
std::string bulletList(const std::string& heading, const Strings& items);

}  // namespace fenkit
