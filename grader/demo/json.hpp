// All the JSON that the demo writes. page/types.js describes what the page gets.
#ifndef FENKIT_DEMO_JSON_HPP
#define FENKIT_DEMO_JSON_HPP

#include <cstddef>
#include <string>
#include <vector>

#include "reading.hpp"
#include "regex_lab.hpp"

namespace demo {

// One line of `fenkit show --json`.
std::string showRecord(std::size_t line, const Reading& reading, const std::string& drawing);

// A reading with its steps.
std::string boardJson(const Reading& reading);

// Safe inside a <script> element. `firstTyped` is what the FEN box holds at the start.
std::string lessonJson(const std::vector<Reading>& boards, const Reading& firstTyped, bool isLive);

std::string labJson(const LabResult& result);

}  // namespace demo

#endif
