#include "assignment/table.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace fenkit {

Table Table::parse(std::string_view bytes, const std::string& fileName) {
  return {parseToml(withLineFeeds(decodeText(bytes).text), fileName), fileName};
}

void Table::allowOnly(std::initializer_list<const char*> keys) const {
  const Strings allowed(keys.begin(), keys.end());
  for (const std::string& key : value_.keys()) {
    if (!hasItem(allowed, key)) {
      fail(fmt::format("`{}` is not a key here. The keys are {}", key, joinWithAnd(allowed)));
    }
  }
}

const Value& Table::ofKind(const Value& value, const std::string& key, Value::Kind kind,
                           const char* wanted) const {
  if (value.kind() != kind) {
    fail(fmt::format("`{}` {} {}", key, value.isNull() ? "is missing; it is" : "must be", wanted));
  }
  return value;
}

std::string Table::text(const std::string& key) const {
  return ofKind(value_[key], key, Value::Kind::Text, "a text in quotes").text();
}

std::string Table::text(const std::string& key, const std::string& usual) const {
  return has(key) ? text(key) : usual;
}

int Table::integer(const std::string& key, int least, int most) const {
  const int64_t number = ofKind(value_[key], key, Value::Kind::Integer, "a whole number").integer();
  if (number < least || number > most) {
    fail(fmt::format("`{}` must be from {} to {}", key, least, most));
  }
  return static_cast<int>(number);
}

int Table::integer(const std::string& key, int least, int most, int usual) const {
  return has(key) ? integer(key, least, most) : usual;
}

double Table::number(const std::string& key, int least, int most) const {
  const Value& value = value_[key];
  const bool isNumber = value.kind() == Value::Kind::Integer || value.kind() == Value::Kind::Real;
  if (!(isNumber && value.real() >= least && value.real() <= most)) {
    fail(fmt::format("`{}` must be a number from {} to {}", key, least, most));
  }
  return value.real();
}

double Table::seconds(const std::string& key, double usual) const {
  const double number = has(key) ? value_[key].real() : usual;
  if (!(number > 0 && number <= 600) || value_[key].kind() == Value::Kind::Flag) {
    fail(fmt::format("`{}` must be a number above 0, and at most 600", key));
  }
  return number;
}

Pattern Table::pattern(const std::string& key) const {
  return patternFrom(text(key));
}

Pattern Table::patternFrom(const std::string& source) const {
  try {
    return Pattern(source);
  } catch (const GraderFault& fault) {
    fail(fault.what());
  }
}

std::optional<Pattern> Table::optionalPattern(const std::string& key) const {
  return has(key) ? std::optional(pattern(key)) : std::nullopt;
}

bool Table::flag(const std::string& key) const {
  return has(key) && ofKind(value_[key], key, Value::Kind::Flag, "true or false").flag();
}

Strings Table::textsIn(const Value& list, const std::string& key) const {
  const char* const wanted = "a list of texts in quotes";
  for (const Value& item : ofKind(list, key, Value::Kind::List, wanted).items()) {
    ofKind(item, key, Value::Kind::Text, wanted);
  }
  return list.texts();
}

Strings Table::texts(const std::string& key) const {
  return has(key) ? textsIn(value_[key], key) : Strings{};
}

Strings Table::textsAmong(const std::string& key, const Strings& known) const {
  Strings items = texts(key);
  for (const std::string& item : items) {
    if (!hasItem(known, item)) {
      fail(fmt::format("`{}` has the unknown value {}", key, item));
    }
  }
  return items;
}

std::map<std::string, std::string> Table::names(const std::string& key) const {
  const Table inner = table(key);
  std::map<std::string, std::string> names;
  for (const std::string& name : inner.keys()) {
    names[name] = inner.text(name);
  }
  return names;
}

std::vector<Strings> Table::rows(const std::string& key) const {
  std::vector<Strings> rows;
  if (has(key)) {
    for (const Value& row : ofKind(value_[key], key, Value::Kind::List, "a list").items()) {
      rows.push_back(textsIn(row, key));
    }
  }
  return rows;
}

Table Table::table(const std::string& key) const {
  return {has(key) ? ofKind(value_[key], key, Value::Kind::Table, "a table") : Value::table(),
          fmt::format("{}, [{}]", where_, key)};
}

std::vector<Table> Table::tables(const std::string& key) const {
  std::vector<Table> tables;
  if (has(key)) {
    const char* const wanted = "a list of tables, each under [[double brackets]]";
    for (const Value& item : ofKind(value_[key], key, Value::Kind::List, wanted).items()) {
      const std::string& name = item["name"].text();
      const std::string which = name.empty() ? std::to_string(tables.size() + 1) : name;
      tables.push_back({ofKind(item, key, Value::Kind::Table, wanted),
                        fmt::format("{}, [[{}]] {}", where_, key, which)});
    }
  }
  return tables;
}

void Table::fail(const std::string& problem) const {
  throw GraderFault(fmt::format("{}: {}.", where_, problem));
}

}  // namespace fenkit
