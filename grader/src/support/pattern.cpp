#include "support/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/format.h>
#include <pcre2.h>

#include "support/errors.hpp"

namespace fenkit {
namespace {

PCRE2_SPTR codeUnits(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

// Bounds the backtracking that a student's output can cause. Past it, there is no match.
pcre2_match_context* boundedEffort() {
  static pcre2_match_context* const context = [] {
    pcre2_match_context* made = pcre2_match_context_create(nullptr);
    pcre2_set_match_limit(made, 1'000'000);
    pcre2_set_heap_limit(made, 16 * 1024);
    return made;
  }();
  return context;
}

}  // namespace

Pattern::Pattern(std::string_view source) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  code_.reset(pcre2_compile(codeUnits(source), source.size(), 0, &error, &offset, nullptr),
              pcre2_code_free);
  if (!code_) {
    PCRE2_UCHAR reason[200];
    pcre2_get_error_message(error, reason, sizeof reason);
    throw GraderFault(fmt::format("the pattern {} is malformed: {}", source,
                                  reinterpret_cast<const char*>(reason)));
  }
}

bool Pattern::absentFrom(std::string_view text) const {
  const std::shared_ptr<pcre2_match_data> match(pcre2_match_data_create(1, nullptr),
                                                pcre2_match_data_free);
  return pcre2_match(code_.get(), codeUnits(text), text.size(), 0, 0, match.get(),
                     boundedEffort()) == PCRE2_ERROR_NOMATCH;
}

std::optional<Strings> Pattern::search(std::string_view text) const {
  const std::shared_ptr<pcre2_match_data> match(
      pcre2_match_data_create_from_pattern(code_.get(), nullptr), pcre2_match_data_free);
  if (pcre2_match(code_.get(), codeUnits(text), text.size(), 0, 0, match.get(), boundedEffort()) <
      0) {
    return std::nullopt;
  }
  const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(match.get());
  Strings groups(pcre2_get_ovector_count(match.get()));
  for (size_t i = 0; i < groups.size(); i++) {
    if (bounds[2 * i] != PCRE2_UNSET) {
      groups[i] = text.substr(bounds[2 * i], bounds[2 * i + 1] - bounds[2 * i]);
    }
  }
  return groups;
}

std::vector<std::vector<Span>> Pattern::findAll(std::string_view text) const {
  const std::shared_ptr<pcre2_match_data> match(
      pcre2_match_data_create_from_pattern(code_.get(), nullptr), pcre2_match_data_free);
  std::vector<std::vector<Span>> all;
  for (size_t from = 0;
       from <= text.size() && pcre2_match(code_.get(), codeUnits(text), text.size(), from, 0,
                                          match.get(), boundedEffort()) > 0;
       from = pcre2_get_startchar(match.get()) + 1) {
    const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(match.get());
    std::vector<Span>& groups = all.emplace_back(pcre2_get_ovector_count(match.get()));
    for (size_t i = 0; i < groups.size(); i++) {
      if (bounds[2 * i] != PCRE2_UNSET) {
        groups[i] = {bounds[2 * i], bounds[2 * i + 1] - bounds[2 * i]};
      }
    }
  }
  return all;
}

std::string Pattern::replace(std::string_view text, std::string_view replacement) const {
  const uint32_t options =
      PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH | PCRE2_SUBSTITUTE_UNSET_EMPTY;
  std::string result(text.size() + 64, '\0');
  while (true) {
    PCRE2_SIZE size = result.size();
    const int outcome =
        pcre2_substitute(code_.get(), codeUnits(text), text.size(), 0, options, nullptr,
                         boundedEffort(), codeUnits(replacement), replacement.size(),
                         reinterpret_cast<PCRE2_UCHAR*>(result.data()), &size);
    if (outcome < 0 && outcome != PCRE2_ERROR_NOMEMORY) {
      return std::string(text);
    }
    result.resize(size);
    if (outcome >= 0) {
      return result;
    }
  }
}

}  // namespace fenkit
