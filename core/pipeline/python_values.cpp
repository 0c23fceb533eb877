#include "core/pipeline/python_values.hpp"

#include <cmath>
#include <utility>

#include "core/table/spelling.hpp"

namespace tenon {

std::string pythonStr(const yaml::Node& scalar) {
  switch (scalar.kind) {
    case yaml::Kind::Null: return "None";
    case yaml::Kind::Bool: return scalar.integer != 0 ? "True" : "False";
    case yaml::Kind::Int: return std::to_string(scalar.integer);
    case yaml::Kind::Double: return doubleAsString(scalar.number);
    default: return scalar.text;
  }
}

bool isOfJsonType(const yaml::Node& value, std::string_view type) {
  switch (value.kind) {
    case yaml::Kind::Null: return type == "null";
    case yaml::Kind::Bool: return type == "boolean";
    case yaml::Kind::Int: return type == "integer" || type == "number";
    case yaml::Kind::Double:
      return type == "number" || (type == "integer" && std::fmod(value.number, 1) == 0);
    case yaml::Kind::Text: return type == "string";
    case yaml::Kind::List: return type == "array";
    case yaml::Kind::Map: return type == "object";
  }
  std::unreachable();
}

}  // namespace tenon
