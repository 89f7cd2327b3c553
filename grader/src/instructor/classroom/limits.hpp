// The room's limits, all above what a class brings. docs/classroom.md states them.
#pragma once

#include <cstddef>

namespace fenkit {

constexpr size_t kMostStudents = 500;
constexpr size_t kMostNameCharacters = 60;

constexpr size_t kMostWorkFiles = 30;
constexpr size_t kMostWorkBytes = size_t{500} << 10;
constexpr size_t kMostCopies = 1000;
constexpr size_t kMostBytesOfCopies = size_t{20} << 20;
constexpr size_t kLargeDeletionBytes = 100;
constexpr size_t kMostUploadBytes = size_t{2} << 20;
constexpr const char* kUploadLimitInWords = "That is too large: an upload may have 2 MB at most.";
constexpr size_t kMostRunInputBytes = 1000;
constexpr size_t kMostShownOutputBytes = size_t{64} << 10;
constexpr size_t kMostProjectedBytes = size_t{32} << 10;

constexpr size_t kMostAnonymousBodyBytes = size_t{4} << 10;
constexpr size_t kMostBodyBytes = kMostUploadBytes * 3 / 2;  // An upload comes in base64.
constexpr size_t kMostJsonValues = 1000;
constexpr int kMostJsonDepth = 8;

// So many at once, and from then on so many a second.
struct Rate {
  double burst;
  double perSecond;
};
constexpr Rate kRequestsOfAStudent{200, 20};
constexpr size_t kBytesThatCountAsARequest = size_t{32} << 10;
constexpr Rate kWrongCodesOfAnAddress{10, 0.5};

}  // namespace fenkit
