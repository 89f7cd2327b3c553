#include "support/value.hpp"

#include <cstring>

namespace fenkit {
namespace {

template <typename Number>
void putNumber(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void putText(std::string& bytes, const std::string& text) {
  putNumber(bytes, static_cast<uint32_t>(text.size()));
  bytes += text;
}

template <typename Number>
bool takeNumber(std::string_view& bytes, Number& number) {
  if (bytes.size() < sizeof number) {
    return false;
  }
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return true;
}

bool takeText(std::string_view& bytes, std::string& text) {
  uint32_t size = 0;
  if (!takeNumber(bytes, size) || size > bytes.size()) {
    return false;
  }
  text = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return true;
}

}  // namespace

Value::Value(const Strings& texts) : kind_(Kind::List), items_(texts.begin(), texts.end()) {}

Value Value::list() {
  return Strings{};
}

Value Value::table() {
  Value value;
  value.kind_ = Kind::Table;
  return value;
}

Value& Value::add(Value item) {
  items_.push_back(std::move(item));
  return *this;
}

Value& Value::set(const std::string& key, Value item) {
  for (size_t i = 0; i < keys_.size(); i++) {
    if (keys_[i] == key) {
      items_[i] = std::move(item);
      return *this;
    }
  }
  keys_.push_back(key);
  return add(std::move(item));
}

Strings Value::texts() const {
  Strings texts;
  for (const Value& item : items_) {
    texts.push_back(item.text());
  }
  return texts;
}

const Value& Value::operator[](std::string_view key) const {
  static const Value missing;
  for (size_t i = 0; i < keys_.size(); i++) {
    if (keys_[i] == key) {
      return items_[i];
    }
  }
  return missing;
}

std::string Value::pack() const {
  std::string bytes;
  packInto(bytes);
  return bytes;
}

std::optional<Value> Value::unpack(std::string_view bytes) {
  Value value;
  if (!value.unpackFrom(bytes) || !bytes.empty()) {
    return std::nullopt;
  }
  return value;
}

void Value::packInto(std::string& bytes) const {
  putNumber(bytes, kind_);
  if (kind_ == Kind::Flag || kind_ == Kind::Integer) {
    putNumber(bytes, integer_);
  } else if (kind_ == Kind::Real) {
    putNumber(bytes, real_);
  } else if (kind_ == Kind::Text) {
    putText(bytes, text_);
  } else if (kind_ != Kind::Null) {
    putNumber(bytes, static_cast<uint32_t>(items_.size()));
    for (size_t i = 0; i < items_.size(); i++) {
      if (kind_ == Kind::Table) {
        putText(bytes, keys_[i]);
      }
      items_[i].packInto(bytes);
    }
  }
}

bool Value::unpackFrom(std::string_view& bytes) {
  if (!takeNumber(bytes, kind_)) {
    return false;
  }
  switch (kind_) {
    case Kind::Null:
      return true;
    case Kind::Flag:
    case Kind::Integer:
      return takeNumber(bytes, integer_);
    case Kind::Real:
      return takeNumber(bytes, real_);
    case Kind::Text:
      return takeText(bytes, text_);
    case Kind::List:
    case Kind::Table:
      uint32_t count = 0;
      bool whole = takeNumber(bytes, count);
      for (; whole && count > 0; count--) {
        whole = (kind_ == Kind::List || takeText(bytes, keys_.emplace_back())) &&
                items_.emplace_back().unpackFrom(bytes);
      }
      return whole;
  }
  return false;
}

}  // namespace fenkit
