// The pieces of the Python steps that Export writes.
#pragma once

#include "core/ops/project.hpp"
#include "core/yaml/node.hpp"

namespace tenon::beam {

/// A map with a line for each entry.
yaml::Node blockMap(std::vector<std::pair<std::string, yaml::Node>> entries = {});

/// What gives the projection's values, as Python reads it.
std::string pythonOf(const Projection& projection, const Schema& input);

/// The expression, in brackets unless it is a field.
std::string asOperand(const std::string& expression);

/// The expression as `int`, `float` or `str` of it, with null passed through.
std::string converted(const std::string& expression, Type to, bool mayBeNull);

/// An `output_type`. The field must have a Beam type.
yaml::Node outputType(const Field& field, bool mayBeNull);

/// `{expression: ..., output_type: ...}`.
yaml::Node typedField(const std::string& expression, const Field& field, bool mayBeNull);

/// The `fields` of a MapToFields that passes these on.
yaml::Node passedFields(const Schema& schema);

yaml::Node mapConfig(yaml::Node fields, bool appends = false);

/// `stem`, or that with a number if the schema has it already.
std::string freeFieldName(const Schema& schema, const std::string& stem);

}  // namespace tenon::beam
