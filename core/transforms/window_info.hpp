// ExtractWindowingInfo.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

/// One fact as text, from the three columns of ops/windows.hpp, which start at `first`.
Computation windowFact(WindowInfoStep::Fact fact, const Windowing& windows, std::size_t first,
                       Diagnostic blame);

/// The `callable` with which Export turns one of Beam's time objects, in this field, into Tenon's text.
std::string timeAsTextCode(const std::string& field);

/// For a field of a MapToFields that is computed by just that code: it passes the text on.
std::optional<Projection> bindTimeAsText(const Binding& binding, const yaml::Entry& field);

}  // namespace tenon
