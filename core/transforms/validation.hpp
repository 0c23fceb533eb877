// Rows held against a JSON Schema: ValidateWithSchema, and `output_schema` on any step.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

TransformSpec validateWithSchemaSpec();

/// For after the step's own `bind`.
void bindOutputSchema(Binding& binding);

/// JSON Schema's word for a field's values. Empty if it has none, or they are of no one shape.
std::string_view jsonTypeOf(const Field& field);

/// The field that a list's items would make. For a list of no one shape, it is nested.
Field itemOf(const Field& list);

}  // namespace tenon
