// Where the objects of table/beam_objects.hpp become plain text. They stay objects through the steps that
// take one row at a time, whose code may compute with them. No other step could hold them on Beam as Tenon
// does.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

bool keepsBeamObjects(const Step& step);

bool hasBeamObjects(const Schema& fields);

/// A time becomes Detail::Form::Timestamp.
Schema objectsAsText(Schema fields);

/// The field at `column` as `objectsAsText` gives it. A time outside the years 1 to 9999 is null.
Projection objectAsText(const Schema& fields, std::size_t column, Diagnostic blame);

/// The `callable` with which Export has Beam do the same.
std::string objectAsTextCode(const Field& field);

/// For a field of a MapToFields that is computed by just that code, which so needs no Python here.
std::optional<Projection> bindObjectAsText(const Binding& binding, const yaml::Entry& field);

/// What the object in a cell is equal to: a time to its seconds, and a window to nothing that YAML can spell.
yaml::Node treeOfObject(const Field& field, std::string_view text);

}  // namespace tenon
