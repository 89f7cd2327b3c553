// Stands in for toml_plusplus.cpp where toml++ is not packaged, as on Gradescope's Ubuntu 22.04.
#include <sstream>
#include <toml.hpp>

#include "support/errors.hpp"
#include "support/value.hpp"

namespace fenkit {
namespace {

Value valueFrom(const toml::value& node) {
  Value result;
  if (node.is_table()) {
    result = Value::table();
    for (const auto& [key, item] : node.as_table()) {
      result.set(key, valueFrom(item));
    }
  } else if (node.is_array()) {
    result = Value::listOf(node.as_array(), valueFrom);
  } else if (node.is_string()) {
    result = toml::get<std::string>(node);
  } else if (node.is_integer()) {
    result = node.as_integer();
  } else if (node.is_floating()) {
    result = node.as_floating();
  } else if (node.is_boolean()) {
    result = node.as_boolean();
  } else {
    result = toml::format(node);  // A date or a time.
  }
  return result;
}

}  // namespace

Value parseToml(const std::string& text, const std::string& fileName) {
  try {
    std::istringstream stream(text);
    return valueFrom(toml::parse(stream, fileName));
  } catch (const toml::exception& error) {
    throw GraderFault(fileName + ": " + error.what());
  }
}

}  // namespace fenkit
