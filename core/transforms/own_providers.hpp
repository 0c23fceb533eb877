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

/// As a Combine's `fn`. Beam's own `min` and `max` fail on a null.
inline constexpr std::string_view kNullSkippingMin =
    "lambda values: min((v for v in values if v is not None and v == v), default=None)";
inline constexpr std::string_view kNullSkippingMax =
    "lambda values: max((v for v in values if v is not None and v == v), default=None)";

}  // namespace tenon
