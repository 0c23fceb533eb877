// How a test finds the pipeline's own members. Beam looks before it has expanded or renamed any.
#pragma once

#include <string>

#include "core/pipeline/wiring.hpp"

namespace tenon {

/// The words for each member. Beam has not yet added the language to a type then.
NameIndex indexForTests(const Document& document);

/// That of a provider's use is not the type of its body.
std::string typeAsWritten(const Document& document, const Member& member);

}  // namespace tenon
