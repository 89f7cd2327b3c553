#include <toml++/toml.h>

#include <sstream>

#include "support/errors.hpp"
#include "support/value.hpp"

namespace fenkit {
namespace {

Value valueFrom(const toml::node& node) {
  if (const toml::table* table = node.as_table()) {
    Value result = Value::table();
    for (const auto& [key, item] : *table) {
      result.set(std::string(key.str()), valueFrom(item));
    }
    return result;
  }
  if (const toml::array* array = node.as_array()) {
    Value result = Value::list();
    for (const toml::node& item : *array) {
      result.add(valueFrom(item));
    }
    return result;
  }
  switch (node.type()) {
    case toml::node_type::string:
      return node.as_string()->get();
    case toml::node_type::integer:
      return node.as_integer()->get();
    case toml::node_type::floating_point:
      return node.as_floating_point()->get();
    case toml::node_type::boolean:
      return node.as_boolean()->get();
    default: {
      std::ostringstream dateOrTime;
      node.visit([&](const auto& each) { dateOrTime << each; });
      return dateOrTime.str();
    }
  }
}

}  // namespace

Value parseToml(const std::string& text, const std::string& fileName) {
  try {
    return valueFrom(toml::parse(text));
  } catch (const toml::parse_error& error) {
    throw GraderFault(fileName + ", line " + std::to_string(error.source().begin.line) + ": " +
                      std::string(error.description()));
  }
}

}  // namespace fenkit
