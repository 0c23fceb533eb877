// Keeps the readers of `Name.tag` wired when the tag is changed in the step's config.
#pragma once

#include "core/pipeline/document.hpp"

namespace tenon {

/// `root` is the document's tree with that step's config changed. A name that is typed anew passes through
/// states in which the output is gone, so a lone new output also takes the readers of a lone missing one.
void followTagRename(const Document& document, StepId step, yaml::Node& root);

}  // namespace tenon
