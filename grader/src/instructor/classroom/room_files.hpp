// How a room's folder is written, so that what has been answered survives a power cut:
//
//   students/NAME/   the work, its earlier versions in .copies/, and any warm-ups in practice/
//   removed/NAME/    the same, of those who were removed
//   .classroom/      settings.json; room.json, which has the teacher's key and nothing else;
//                    a file for each student in accounts/, and one in verdicts/
#pragma once

#include "support/files.hpp"
#include "support/json.hpp"

namespace fenkit {

constexpr int kRoomFormat = 2;

// These return once the disk has it, and throw a GraderFault if it cannot.
void syncToDisk(const fs::path& fileOrFolder);
void writeToDisk(const fs::path& path, std::string_view bytes);
void writeRoomFile(const fs::path& path, Json fields);

// Null if it is missing or damaged.
Json readRoomFile(const fs::path& path);

// Rewrites a folder of format 1. If that is cut short, the next call goes on with it.
void upgradeRoom(const fs::path& folder);

}  // namespace fenkit
