#pragma once

#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/pattern.hpp"

namespace fenkit {

// A TOML table that an instructor wrote. Whatever is missing, misspelt or of the wrong type
// throws a GraderFault that says where. toml++ is slow to compile, so only this folder includes it.
class Table {
 public:
  // Takes the file as any editor saves it.
  static Table parse(std::string_view bytes, const std::string& fileName);

  bool has(const std::string& key) const;
  Strings keys() const;
  void allowOnly(std::initializer_list<const char*> keys) const;

  // A date or a time is a text too, as TOML writes it.
  std::string text(const std::string& key) const;
  std::string text(const std::string& key, const std::string& usual) const;
  // The index of its word among these. The first is the usual one.
  size_t choice(const std::string& key, const Strings& words) const;
  int integer(const std::string& key, int least, int most) const;
  int integer(const std::string& key, int least, int most, int usual) const;
  double number(const std::string& key, int least, int most) const;
  double seconds(const std::string& key, double usual) const;
  Pattern pattern(const std::string& key) const;
  std::optional<Pattern> optionalPattern(const std::string& key) const;
  // From a text that stands in this table.
  Pattern patternFrom(const std::string& source) const;

  // These are false or empty if the key is missing.
  bool flag(const std::string& key) const;
  Strings texts(const std::string& key) const;
  Strings textsAmong(const std::string& key, const Strings& known) const;
  std::map<std::string, std::string> names(const std::string& key) const;
  std::vector<Strings> rows(const std::string& key) const;
  Table table(const std::string& key) const;
  std::vector<Table> tables(const std::string& key) const;

  [[noreturn]] void fail(const std::string& problem) const;

 private:
  struct Contents;
  Table(Contents contents, std::string where);

  std::shared_ptr<const Contents> contents_;
  std::string where_;
};

}  // namespace fenkit
