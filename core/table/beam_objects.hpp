// ExtractWindowingInfo gives objects on Beam, and people's code computes with them. A column holds such an
// object as text, and its field has one part, which is named after the class.
//
// A time is held as Detail::Form::Timestamp is, or as seconds since 1970 outside the years 1 to 9999. A
// window is held as Python prints it.
#pragma once

#include "core/table/schema.hpp"

namespace tenon {

inline constexpr std::string_view kBeamTime = "Timestamp";
inline constexpr std::string_view kBeamWindow = "BoundedWindow";

inline Field beamObjectField(std::string name, std::string_view className) {
  return {std::move(name), Type::Text, {.parts = {{std::string(className)}}}};
}

inline bool isBeamObject(const Field& field) {
  return field.type == Type::Text && !field.detail.parts.empty();
}

inline bool isBeamTime(const Field& field) {
  return isBeamObject(field) && field.detail.parts[0].name == kBeamTime;
}

}  // namespace tenon
