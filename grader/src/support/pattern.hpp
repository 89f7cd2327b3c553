#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "support/text.hpp"

struct pcre2_real_code_8;

namespace fenkit {

// Some bytes of a text.
struct Span {
  size_t at = 0;
  size_t size = 0;

  size_t end() const { return at + size; }
  std::string of(std::string_view text) const { return std::string(text.substr(at, size)); }
};

// A Perl-style regular expression over bytes. PCRE2, unlike Boost.Regex or <regex>, can bound the
// effort of a search. Safe to share between threads.
class Pattern {
 public:
  // Throws a GraderFault that says what is wrong with a malformed pattern.
  explicit Pattern(std::string_view source);

  bool foundIn(std::string_view text) const { return search(text).has_value(); }
  // False also if the search took too much effort to finish.
  bool absentFrom(std::string_view text) const;
  // The first match, then each of its groups; one that took no part is empty.
  std::optional<Strings> search(std::string_view text) const;
  // Where the match and its groups lie, for each byte at which one starts. So they may overlap.
  std::vector<std::vector<Span>> findAll(std::string_view text) const;
  // Replaces every match. `replacement` may use $1.
  std::string replace(std::string_view text, std::string_view replacement) const;

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace fenkit
