#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace fenkit {

// Keys keep the order in which they were first set.
using Json = nlohmann::ordered_json;

// Unlike Json::dump(), it takes a student's raw bytes: those that are not UTF-8 are written as the
// text \xNN. A negative indent gives one line.
std::string jsonText(const Json& json, int indent = 2);

// Nothing if it is not JSON, or is nested deeper than any of our formats.
std::optional<Json> readJson(std::string_view text);

template <typename Items, typename Convert>
Json jsonListOf(const Items& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) {
    list.push_back(convert(item));
  }
  return list;
}

// MessagePack, for the cache. Unlike JSON, it keeps bytes that are not UTF-8.
std::string packed(const Json& json);
std::optional<Json> unpacked(std::string_view bytes);

}  // namespace fenkit

// An optional field is null in JSON.
template <typename Item>
struct nlohmann::adl_serializer<std::optional<Item>> {
  // NOLINTBEGIN(readability-identifier-naming): the library names these.
  static void to_json(fenkit::Json& json, const std::optional<Item>& item) {
    json = item ? fenkit::Json(*item) : fenkit::Json();
  }
  static void from_json(const fenkit::Json& json, std::optional<Item>& item) {
    item = json.is_null() ? std::nullopt : std::optional(json.get<Item>());
  }
  // NOLINTEND(readability-identifier-naming)
};

// Converts a struct to and from Json, with a key for each field that is named. The library's own
// macro does not know ordered keys before its version 3.12.
#define FENKIT_JSON_FIELDS(Type, ...)                                          \
  inline void to_json(Json& nlohmann_json_j, const Type& nlohmann_json_t) {    \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))   \
  }                                                                            \
  inline void from_json(const Json& nlohmann_json_j, Type& nlohmann_json_t) {  \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_FROM, __VA_ARGS__)) \
  }
