// Counts a Join's stages on key frequencies. After each stage only the keys that later stages use are carried
// on, each distinct combination once, so the work follows the number of keys and not the size of the result.
#pragma once

#include "core/insight/key_table.hpp"

namespace tenon {

/// The Join's work, once its sources are verified. Throws Obstructed unless it is Ready.
const JoinStep& readyJoin(Runner& runner, StepId join);

/// Shows `visit` each stage's keys as they meet, unless StageInsight::hasTooManyKeys or they are spilled.
void forEachStage(Runner& runner, StepId join,
                  const std::function<void(std::size_t, const KeyMatch&)>& visit);

/// Differs whenever `forEachStage` would show something else; fields play no part.
std::string stagesFingerprint(Runner& runner, StepId join);

/// With the Join's own kinds.
std::vector<StageInsight> countStages(Runner& runner, StepId join);

JoinInsight explainJoin(Runner& runner, StepId join);

}  // namespace tenon
