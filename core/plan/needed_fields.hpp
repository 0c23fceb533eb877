// Pushes the need for columns upstream, so that readers check and joins hold only what some step reads.
#pragma once

#include "core/transforms/binder.hpp"

namespace tenon {

/// For each step that leads to a target, which of its output fields are needed, given those of the targets.
std::vector<FieldMask> neededFields(const BoundPipeline& pipeline, std::span<const StepId> targets,
                                    std::span<const FieldMask> targetFields);

/// Which fields of BoundStep::input, or for a Join of JoinStep::wide, it takes to give `output`.
FieldMask neededInput(const BoundStep& step, const FieldMask& output);

/// Which columns of JoinStep::wide are still needed once the first `stageCount` stages have run.
FieldMask neededAfter(const JoinStep& join, std::size_t stageCount, const FieldMask& output);

}  // namespace tenon
