// What Beam's workers must install to run an export.
#pragma once

#include "core/transforms/binder.hpp"

namespace tenon::beam {

/// As pip takes them.
std::vector<std::string> packagesFor(const Document& document, const BoundPipeline& pipeline);

}  // namespace tenon::beam
