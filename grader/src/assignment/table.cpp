#include "assignment/table.hpp"

#include <fmt/format.h>

#include <sstream>

#include "assignment/toml_library.hpp"
#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace fenkit {
namespace {

// `Type` is toml::table, toml::array or a plain type.
template <typename Type>
const auto& nodeAs(const toml::node* node, const Table& table, const std::string& key,
                   const char* wanted) {
  const auto* typed = node == nullptr ? nullptr : node->as<Type>();
  if (typed == nullptr) {
    table.fail(
        fmt::format("`{}` {} {}", key, node == nullptr ? "is missing; it is" : "must be", wanted));
  }
  return *typed;
}

Strings textsIn(const toml::node* list, const Table& table, const std::string& key) {
  const char* const wanted = "a list of texts in quotes";
  Strings texts;
  for (const toml::node& item : nodeAs<toml::array>(list, table, key, wanted)) {
    texts.push_back(*nodeAs<std::string>(&item, table, key, wanted));
  }
  return texts;
}

}  // namespace

struct Table::Contents {
  std::shared_ptr<const toml::table> file;
  const toml::table& table;  // In that file.
};

Table::Table(Contents contents, std::string where)
    : contents_(std::make_shared<const Contents>(std::move(contents))), where_(std::move(where)) {}

Table Table::parse(std::string_view bytes, const std::string& fileName) {
  try {
    const auto file = std::make_shared<const toml::table>(toml::parse(plainText(bytes)));
    return {{file, *file}, fileName};
  } catch (const toml::parse_error& error) {
    throw GraderFault(
        fmt::format("{}, line {}: {}", fileName, error.source().begin.line, error.description()));
  }
}

bool Table::has(const std::string& key) const {
  return contents_->table.contains(key);
}

Strings Table::keys() const {
  Strings keys;
  for (const auto& [key, item] : contents_->table) {
    keys.emplace_back(key.str());
  }
  return keys;
}

void Table::allowOnly(std::initializer_list<const char*> keys) const {
  const Strings allowed(keys.begin(), keys.end());
  for (const std::string& key : this->keys()) {
    if (!hasItem(allowed, key)) {
      fail(fmt::format("`{}` is not a key here. The keys are {}", key, joinWithAnd(allowed)));
    }
  }
}

std::string Table::text(const std::string& key) const {
  const toml::node* node = contents_->table.get(key);
  if (node != nullptr && (node->is_date_time() || node->is_date() || node->is_time())) {
    std::ostringstream text;
    text << toml::node_view(node);
    return text.str();
  }
  return *nodeAs<std::string>(node, *this, key, "a text in quotes");
}

std::string Table::text(const std::string& key, const std::string& usual) const {
  return has(key) ? text(key) : usual;
}

size_t Table::choice(const std::string& key, const Strings& words) const {
  const auto found = std::ranges::find(words, text(key, words[0]));
  if (found == words.end()) {
    fail("`" + key + "` must be one of " + joinWithAnd(words));
  }
  return static_cast<size_t>(found - words.begin());
}

int Table::integer(const std::string& key, int least, int most) const {
  const int64_t number = *nodeAs<int64_t>(contents_->table.get(key), *this, key, "a whole number");
  if (number < least || number > most) {
    fail(fmt::format("`{}` must be from {} to {}", key, least, most));
  }
  return static_cast<int>(number);
}

int Table::integer(const std::string& key, int least, int most, int usual) const {
  return has(key) ? integer(key, least, most) : usual;
}

double Table::number(const std::string& key, int least, int most) const {
  const std::optional<double> number = contents_->table[key].value<double>();
  if (!(number >= least && number <= most)) {
    fail(fmt::format("`{}` must be a number from {} to {}", key, least, most));
  }
  return *number;
}

double Table::seconds(const std::string& key, double usual) const {
  const double number = has(key) ? contents_->table[key].value_or(0.0) : usual;
  if (!(number > 0 && number <= 600)) {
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
  return has(key) && *nodeAs<bool>(contents_->table.get(key), *this, key, "true or false");
}

Strings Table::texts(const std::string& key) const {
  return has(key) ? textsIn(contents_->table.get(key), *this, key) : Strings{};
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
  if (const toml::node* list = contents_->table.get(key)) {
    for (const toml::node& row : nodeAs<toml::array>(list, *this, key, "a list")) {
      rows.push_back(textsIn(&row, *this, key));
    }
  }
  return rows;
}

Table Table::table(const std::string& key) const {
  static const toml::table none;
  const toml::node* inner = has(key) ? contents_->table.get(key) : &none;
  return {{contents_->file, nodeAs<toml::table>(inner, *this, key, "a table")},
          fmt::format("{}, [{}]", where_, key)};
}

std::vector<Table> Table::tables(const std::string& key) const {
  std::vector<Table> tables;
  if (const toml::node* list = contents_->table.get(key)) {
    const char* const wanted = "a list of tables, each under [[double brackets]]";
    for (const toml::node& item : nodeAs<toml::array>(list, *this, key, wanted)) {
      const toml::table& inner = nodeAs<toml::table>(&item, *this, key, wanted);
      const std::string which = inner["name"].value_or(std::to_string(tables.size() + 1));
      tables.push_back(
          {{contents_->file, inner}, fmt::format("{}, [[{}]] {}", where_, key, which)});
    }
  }
  return tables;
}

void Table::fail(const std::string& problem) const {
  throw GraderFault(fmt::format("{}: {}.", where_, problem));
}

}  // namespace fenkit
