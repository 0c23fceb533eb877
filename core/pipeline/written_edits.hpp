// An edit of an expanded document, carried over to the text that it was made from.
#pragma once

#include "core/pipeline/edits.hpp"

namespace tenon {

/// Refuses to change a value that holds a tag, or a step that a provider stands for. May throw Failure.
Edits editWritten(const Document& expanded, const yaml::Node& wanted);

}  // namespace tenon
