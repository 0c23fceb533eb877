// Beam's standard transforms that Tenon does not run, so that the palette and the forms can still offer them.
// They come from resources/catalogue, which is parsed on first use: most pipelines never need it.
#pragma once

#include "core/transforms/spec.hpp"

namespace tenon {

/// In the palette's order. None has a `bind`, and `findSpec` knows none of them.
std::span<const TransformSpec> beamOnlySpecs();

/// What a palette entry, a title or a form is made from: the spec of `findSpec`, or else one of the above.
/// Null for a type that only a provider defines.
const TransformSpec* describeType(std::string_view type);

/// Whether Beam's own transform of this type takes the option, under its usual name or another.
bool beamTakesOption(std::string_view type, std::string_view key);

}  // namespace tenon
