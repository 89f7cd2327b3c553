// Part of the harness. It stops a program that reads a variable before giving it a value. Such a
// variable is filled with a rare byte, and is watched: see fenkit_value_checks.hpp.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "repeatable_time.hpp"

namespace fenkit::value_checks {

constexpr unsigned char kNoValue = 0xf7;  // No UTF-8 has it.
constexpr size_t kMaxBytes = 1024;        // Of an array, only so many are watched.
constexpr size_t kMaxVariables = 64;

struct Variable {
  const void* guard;
  const unsigned char* start;
  size_t size;
  const char* name;
  int line;
  bool isRecord;
  bool isSet[kMaxBytes];  // By the student's code. What a library sets shows only in the bytes.
};

inline Variable variables[kMaxVariables];
inline size_t count = 0;

inline Variable* variableAt(const unsigned char* address, size_t size) {
  for (size_t i = repeatable_time::hasThreads() ? 0 : count; i-- > 0;) {
    if (address >= variables[i].start && address + size <= variables[i].start + variables[i].size) {
      return &variables[i];
    }
  }
  return nullptr;
}

// In the form of UndefinedBehaviorSanitizer. AddressSanitizer then prints the stack.
[[noreturn]] inline void report(const char* part, const char* name, int line = 0) {
  dprintf(STDERR_FILENO, "program:0:0: runtime error: %s`%s` has no value yet", part, name);
  dprintf(STDERR_FILENO, line > 0 ? ": line %d declares it without one\n" : "\n", line);
  std::abort();
}

inline void noteStore(const unsigned char* address, size_t size) {
  if (Variable* variable = variableAt(address, size)) {
    std::memset(variable->isSet + (address - variable->start), 1, size);
  }
}

inline void checkLoad(const unsigned char* address, size_t size) {
  Variable* variable = variableAt(address, size);
  // A struct may be copied before it is filled in.
  if (variable == nullptr || (variable->isRecord && size == variable->size)) {
    return;
  }
  for (size_t i = 0; i < size; i++) {
    if (address[i] != kNoValue || variable->isSet[address + i - variable->start]) {
      return;
    }
  }
  // If a library has written to an array, this byte may be one of its own.
  for (size_t i = 0; i < variable->size && size == 1 && !variable->isRecord; i++) {
    if (!variable->isSet[i] && variable->start[i] != kNoValue) {
      variable->size = 0;
      return;
    }
  }
  report(size < variable->size ? "a part of " : "", variable->name, variable->line);
}

}  // namespace fenkit::value_checks

// NOLINTBEGIN(misc-definitions-in-headers,bugprone-reserved-identifier): only the harness has this.
extern "C" {

void* fenkitWatch(const void* guard, void* variable, size_t size, int isRecord, const char* name,
                  int line) {
  using namespace fenkit::value_checks;
  size = size < kMaxBytes ? size : kMaxBytes;
  if (size > 0 && count < kMaxVariables && !fenkit::repeatable_time::hasThreads()) {
    Variable& watched = variables[count++];
    watched.guard = guard;
    watched.start = static_cast<unsigned char*>(std::memset(variable, kNoValue, size));
    watched.size = size;
    watched.isRecord = isRecord != 0;
    watched.name = name;
    watched.line = line;
    std::memset(watched.isSet, 0, size);
  }
  return nullptr;
}

void fenkitForget(const void* guard) {
  using namespace fenkit::value_checks;
  if (count > 0 && variables[count - 1].guard == guard) {
    count--;
  }
}

// A field is known by what g++ fills the stack with, or AddressSanitizer the heap.
void fenkitCheckField(const unsigned char* field, size_t size, const char* name) {
  if (size == 1
          ? *field > 1
          : (*field == 0xfe || *field == 0xbe) && std::memcmp(field, field + 1, size - 1) == 0) {
    fenkit::value_checks::report("", name);
  }
}

#define FENKIT_ACCESSES_OF(size)                              \
  [[gnu::weak]] void __asan_load##size(const void* address);  \
  [[gnu::weak]] void __asan_store##size(const void* address); \
  void fenkitLoad##size(const unsigned char* address) {       \
    __asan_load##size(address);                               \
    if (*address == fenkit::value_checks::kNoValue) {         \
      fenkit::value_checks::checkLoad(address, size);         \
    }                                                         \
  }                                                           \
  void fenkitStore##size(const unsigned char* address) {      \
    __asan_store##size(address);                              \
    if (*address == fenkit::value_checks::kNoValue) {         \
      fenkit::value_checks::noteStore(address, size);         \
    }                                                         \
  }
FENKIT_ACCESSES_OF(1)
FENKIT_ACCESSES_OF(2)
FENKIT_ACCESSES_OF(4)
FENKIT_ACCESSES_OF(8)
FENKIT_ACCESSES_OF(16)
}
// NOLINTEND(misc-definitions-in-headers,bugprone-reserved-identifier)
