// A config says neither what a .py file holds nor where and by which Python it is run, so these are added to
// the fingerprints of the steps that have functions, and of all after them.
#pragma once

#include "core/python/host.hpp"
#include "core/transforms/binder.hpp"

namespace tenon {

/// `setting` differs whenever the Python or its working directory does.
void addCodeToFingerprints(BoundPipeline& pipeline, std::span<const PythonHost::Use> uses,
                           const std::string& setting);

}  // namespace tenon
