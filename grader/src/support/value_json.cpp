#include <jansson.h>

#include <cmath>
#include <memory>

#include "support/unicode.hpp"
#include "support/value.hpp"

namespace fenkit {
namespace {

using OwnedJson = std::unique_ptr<json_t, void (*)(json_t*)>;

// Any decimal of so many digits comes back from a double as it was written.
constexpr int kDecimalDigits = 15;

json_t* jsonFrom(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::Flag:
      return json_boolean(value.flag());
    case Value::Kind::Integer:
      return json_integer(value.integer());
    case Value::Kind::Real:
      return std::isfinite(value.real()) ? json_real(value.real()) : json_null();
    case Value::Kind::Text: {
      const std::string text = validUtf8(value.text());
      return json_stringn(text.data(), text.size());
    }
    case Value::Kind::List: {
      json_t* const list = json_array();
      for (const Value& item : value.items()) {
        json_array_append_new(list, jsonFrom(item));
      }
      return list;
    }
    case Value::Kind::Table: {
      json_t* const table = json_object();
      for (size_t i = 0; i < value.keys().size(); i++) {
        json_object_set_new(table, validUtf8(value.keys()[i]).c_str(), jsonFrom(value.items()[i]));
      }
      return table;
    }
    default:
      return json_null();
  }
}

Value valueFrom(json_t* json) {
  switch (json_typeof(json)) {
    case JSON_TRUE:
    case JSON_FALSE:
      return json_is_true(json);
    case JSON_INTEGER:
      return int64_t{json_integer_value(json)};
    case JSON_REAL:
      return json_real_value(json);
    case JSON_STRING:
      return std::string(json_string_value(json), json_string_length(json));
    case JSON_ARRAY: {
      Value list = Value::list();
      for (size_t i = 0; i < json_array_size(json); i++) {
        list.add(valueFrom(json_array_get(json, i)));
      }
      return list;
    }
    case JSON_OBJECT: {
      Value table = Value::table();
      for (void* at = json_object_iter(json); at != nullptr; at = json_object_iter_next(json, at)) {
        table.set(json_object_iter_key(at), valueFrom(json_object_iter_value(at)));
      }
      return table;
    }
    default:
      return {};
  }
}

}  // namespace

std::string toJson(const Value& value, int indent) {
  const OwnedJson json(jsonFrom(value), json_decref);
  const int layout = indent < 0 ? JSON_COMPACT : JSON_INDENT(indent);
  std::string text;
  const auto keep = [](const char* bytes, size_t size, void* target) {
    static_cast<std::string*>(target)->append(bytes, size);
    return 0;
  };
  const int flags = layout | JSON_ENCODE_ANY | JSON_REAL_PRECISION(kDecimalDigits);
  if (json_dump_callback(json.get(), keep, &text, static_cast<size_t>(flags)) != 0) {
    throw std::bad_alloc();
  }
  return text;
}

Json asJson(const Value& value) {
  return Json::parse(toJson(value));
}

Value asValue(const Json& json) {
  return parseJson(jsonText(json)).value();
}

std::optional<Value> parseJson(std::string_view text) {
  text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  const OwnedJson json(
      json_loadb(text.data(), text.size(), JSON_DECODE_ANY | JSON_ALLOW_NUL, nullptr), json_decref);
  return json ? std::optional(valueFrom(json.get())) : std::nullopt;
}

}  // namespace fenkit
