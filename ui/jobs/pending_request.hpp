#pragma once

#include "core/engine/templates.hpp"
#include "ui/jobs/code_trust.hpp"

namespace tenon::ui {

/// The pipeline as it is written, with all that a job needs to make the engine's request of it.
struct PendingRequest {
  /// Fills in Jinja and providers, so it may block.
  Request resolve(const std::stop_token& stop) const {
    Request request = written;
    request.stop = stop;
    request.document = expandPipeline(request);
    clearance.applyTo(request);
    return request;
  }

  Request written;
  Clearance clearance;
};

}  // namespace tenon::ui
