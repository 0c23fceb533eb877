// Takes nested values apart. They are compact JSON that a reader has checked, so a part is found by counting
// brackets, and is a view of the same bytes.
#pragma once

#include "core/table/values.hpp"

namespace tenon {

/// Adds a list's items, or a row's keys and values in turn, each as JSON.
void appendJsonParts(std::string_view json, Buffer<std::string_view>& parts);

/// What a JSON string says. It is a part of `json` unless that has escapes.
std::string_view textOfJson(std::string_view json, TextArena& arena);

/// Parts of `whole` as values; an empty one is null. Throws Failure for one that is not of the type.
Values valuesOfJson(const Buffer<std::string_view>& parts, Type type, const SharedValues& whole);

}  // namespace tenon
