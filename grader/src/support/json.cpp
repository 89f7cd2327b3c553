#include "support/json.hpp"

#include "support/unicode.hpp"

namespace fenkit {
namespace {

// Copying and writing JSON are recursive.
constexpr int kDeepestJson = 64;

Json withValidUtf8(const Json& json) {
  if (json.is_string()) {
    return validUtf8(json.get_ref<const std::string&>());
  }
  if (!json.is_structured()) {
    return json;
  }
  Json valid(json.type());
  for (const auto& [key, item] : json.items()) {
    (json.is_array() ? valid.emplace_back() : valid[validUtf8(key)]) = withValidUtf8(item);
  }
  return valid;
}

}  // namespace

std::string jsonText(const Json& json, int indent) {
  return withValidUtf8(json).dump(indent);
}

std::optional<Json> readJson(std::string_view text) {
  bool tooDeep = false;
  const auto watchDepth = [&](int depth, Json::parse_event_t, const Json&) {
    tooDeep = tooDeep || depth > kDeepestJson;
    return !tooDeep;
  };
  Json json = Json::parse(text, watchDepth, false);
  return tooDeep || json.is_discarded() ? std::nullopt : std::optional(std::move(json));
}

std::string packed(const Json& json) {
  std::string bytes;
  Json::to_msgpack(json, bytes);
  return bytes;
}

std::optional<Json> unpacked(std::string_view bytes) {
  Json json = Json::from_msgpack(bytes, true, false);
  return json.is_discarded() ? std::nullopt : std::optional(std::move(json));
}

}  // namespace fenkit
