#pragma once

#include "core/pipeline/document.hpp"

namespace tenon {

struct OutputTag {
  std::string_view tag;
  bool holdsErrors = false;
};

/// The outputs that a step's config names, each once. The one for errors comes last.
std::vector<OutputTag> outputTags(const Step& step);

}  // namespace tenon
