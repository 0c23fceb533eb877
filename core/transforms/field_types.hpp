// A field's type as YAML, in the JSON Schema words that Beam's `output_type` uses:
//
//   integer
//   {type: string, format: date}
//   {type: number, format: decimal, precision: 10, scale: 2}
//   {type: array, items: {type: object, properties: {sku: string}}}
#pragma once

#include "core/table/schema.hpp"
#include "core/yaml/node.hpp"

namespace tenon {

/// Keys other than those above are left to the caller.
Result<Field> readFieldType(std::string name, const yaml::Node& node);

/// A word where one will do. A field with no values is written as `string`.
yaml::Node fieldTypeAsYaml(const Field& field);

}  // namespace tenon
