// What all readers and writers do with their `path`.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

ParamSpec inputPathParam();
ParamSpec outputPathParam();

/// Throws Failure for a folder, and for the name of a pipeline or of a format that Tenon does not write.
void refuseBadOutputName(const std::filesystem::path& path);

/// `open` may depend on the step's config, and on nothing else.
void bindReader(Binding& binding, TableFactory open);
void bindWriter(Binding& binding, SinkFactory makeSink);

/// Breaks each writer whose file is also read, or written by an earlier step.
void refuseClashingPaths(BoundPipeline& pipeline);

/// Throws Failure if a step reads this file.
void refuseOverwritingInput(const BoundPipeline& pipeline, const std::filesystem::path& path);

}  // namespace tenon
