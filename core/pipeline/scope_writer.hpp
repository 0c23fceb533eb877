// Puts one scope of a draft back into its tree, touching only the inputs and names that must change.
#pragma once

#include <map>

#include "core/pipeline/draft.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon {

/// Made once for each document that steps are copied from.
using MaskedTexts = std::map<const Document*, yaml::MaskedText>;

/// Inner scopes go first. Afterwards the scope's `order` has its members as Beam will read them.
void writeScope(Draft& draft, std::size_t scope, MaskedTexts& texts);

}  // namespace tenon
