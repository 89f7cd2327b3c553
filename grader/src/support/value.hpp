#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/json.hpp"
#include "support/text.hpp"

namespace fenkit {

// A tree of data, as in JSON or TOML. It keeps each of those libraries in one file.
class Value {
 public:
  enum class Kind : char { Null, Flag, Integer, Real, Text, List, Table };

  Value() = default;
  Value(bool flag) : kind_(Kind::Flag), integer_(flag ? 1 : 0) {}
  Value(int integer) : Value(int64_t{integer}) {}
  Value(size_t integer) : Value(static_cast<int64_t>(integer)) {}
  Value(int64_t integer) : kind_(Kind::Integer), integer_(integer) {}
  Value(double real) : kind_(Kind::Real), real_(real) {}
  Value(const char* text) : Value(std::string(text)) {}
  Value(std::string text) : kind_(Kind::Text), text_(std::move(text)) {}
  Value(const Strings& texts);

  static Value list();
  static Value table();
  template <typename Item, typename Convert>
  static Value listOf(const std::vector<Item>& items, Convert convert) {
    Value result = list();
    for (const Item& item : items) {
      result.add(convert(item));
    }
    return result;
  }

  Value& add(Value item);
  // Keys keep the order in which they were first set.
  Value& set(const std::string& key, Value item);

  // Asking for another kind gives false, 0 or something empty.
  Kind kind() const { return kind_; }
  bool isNull() const { return kind_ == Kind::Null; }
  bool flag() const { return integer_ != 0; }
  int64_t integer() const { return integer_; }
  size_t count() const { return static_cast<size_t>(integer_); }
  double real() const { return kind_ == Kind::Real ? real_ : static_cast<double>(integer_); }
  const std::string& text() const { return text_; }
  Strings texts() const;
  // A list's items, or a table's values in the order of keys().
  const std::vector<Value>& items() const { return items_; }
  const Strings& keys() const { return keys_; }
  // Null if there is no such key.
  const Value& operator[](std::string_view key) const;

  // A private form for the cache. Unlike JSON, it keeps bytes that are not UTF-8.
  std::string pack() const;
  static std::optional<Value> unpack(std::string_view bytes);

 private:
  void packInto(std::string& bytes) const;
  bool unpackFrom(std::string_view& bytes);

  Kind kind_ = Kind::Null;
  int64_t integer_ = 0;
  double real_ = 0;
  std::string text_;
  Strings keys_;
  std::vector<Value> items_;
};

// Bytes that are not UTF-8 are written as the text \xNN. A negative indent gives one line.
std::string toJson(const Value& value, int indent = 2);
std::optional<Value> parseJson(std::string_view text);

// Between the code that has moved to Json and the code that has not.
Json asJson(const Value& value);
Value asValue(const Json& json);

}  // namespace fenkit
