// The pieces of the Python steps that Export writes.
#pragma once

#include "core/ops/project.hpp"
#include "core/yaml/node.hpp"

namespace tenon::beam {

/// A map with a line for each entry.
yaml::Node blockMap(std::vector<std::pair<std::string, yaml::Node>> entries = {});

/// Whether the Python worker computes it. Export leaves such code as it was written.
bool needsWorker(const Projection& projection);

/// What a field, a filter's `keep` or the like compiles to as a condition, unless it needs the worker.
std::optional<Expression> nativeExpressionIn(const yaml::Node& node, const Schema& input);

/// The scalar with the code of such a node: itself, its `expression` or its `callable`. Null for a `path`.
yaml::Node* codeIn(yaml::Node& node);

/// Gives such a node an `output_type`, and keeps its code as it is.
void declareType(yaml::Node& node, const Field& field, bool mayBeNull);

/// The expression that gives the projection's values, as Python reads it. For one that needs the worker, its
/// text, which may be that of a `callable`.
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
