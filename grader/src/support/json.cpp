#include <nlohmann/json.hpp>

#include "support/unicode.hpp"
#include "support/value.hpp"

namespace fenkit {
namespace {

using Json = nlohmann::ordered_json;

Json jsonFrom(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::Flag:
      return value.flag();
    case Value::Kind::Integer:
      return value.integer();
    case Value::Kind::Real:
      return value.real();
    case Value::Kind::Text:
      return validUtf8(value.text());
    case Value::Kind::List: {
      Json list = Json::array();
      for (const Value& item : value.items()) {
        list.push_back(jsonFrom(item));
      }
      return list;
    }
    case Value::Kind::Table: {
      Json table = Json::object();
      for (size_t i = 0; i < value.keys().size(); i++) {
        table[validUtf8(value.keys()[i])] = jsonFrom(value.items()[i]);
      }
      return table;
    }
    default:
      return nullptr;
  }
}

Value valueFrom(const Json& json) {
  if (json.is_structured()) {
    Value parts = json.is_array() ? Value::list() : Value::table();
    for (auto item = json.begin(); item != json.end(); ++item) {
      json.is_array() ? parts.add(valueFrom(*item)) : parts.set(item.key(), valueFrom(*item));
    }
    return parts;
  }
  if (json.is_number()) {
    return json.is_number_float() ? Value(json.get<double>()) : Value(json.get<int64_t>());
  }
  if (json.is_string()) {
    return json.get<std::string>();
  }
  return json.is_boolean() ? Value(json.get<bool>()) : Value();
}

}  // namespace

std::string toJson(const Value& value, int indent) {
  return jsonFrom(value).dump(indent);
}

std::optional<Value> parseJson(std::string_view text) {
  const Json json = Json::parse(text.data(), text.data() + text.size(), nullptr, false);
  if (json.is_discarded()) {
    return std::nullopt;
  }
  return valueFrom(json);
}

}  // namespace fenkit
