#pragma once

#include "ui/jobs/code_trust.hpp"

namespace tenon::ui {

/// The pipeline as it is written, with all that a job needs to make the engine's request of it.
struct PendingRequest {
  /// It may block.
  Request resolve(const std::stop_token& stop) const {
    Request request = written;
    request.stop = stop;
    clearance.applyTo(request);
    return request;
  }

  Request written;
  Clearance clearance;
};

}  // namespace tenon::ui
