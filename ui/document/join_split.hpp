#pragma once

#include "ui/document/join_gestures.hpp"

namespace tenon::ui {

/// Gives the inputs before `input` a Join of their own, whose result then takes their place. The rows and the
/// columns' names stay as they were, and each Join now has its own type, which one Join's `type` cannot
/// express.
Outcome splitJoin(PipelineDocument& document, const std::string& name, const JoinSurroundings& join,
                  std::size_t input);

}  // namespace tenon::ui
