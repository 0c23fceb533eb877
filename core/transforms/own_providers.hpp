// The Python that Export adds so that Beam does what Tenon does. Tenon knows it by its text, and runs its own
// code in its place.
#pragma once

#include "core/pipeline/document.hpp"

namespace tenon {

/// The source of the provider for a transform; empty if Tenon has none.
std::string_view ownProvider(std::string_view type);

enum class Provision : std::uint8_t { BuiltIn, Own, Foreign };

/// Whose code Beam would run for a transform of this type.
Provision provisionOf(const Document& document, std::string_view type);

}  // namespace tenon
