// What all readers and writers do with their `path`.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

ParamSpec inputPathParam();
ParamSpec outputPathParam();

/// Throws Failure for a folder, and for a name that says other than what `writer` would put in the file. The
/// text formats may use each other's names.
void refuseBadOutputName(const std::filesystem::path& path, const TransformSpec& writer);

/// `open` may depend on the step's config, and on nothing else.
void bindReader(Binding& binding, TableFactory open);
void bindWriter(Binding& binding, SinkFactory makeSink);

/// Breaks each writer whose file is also read, or written by an earlier step.
void refuseClashingPaths(BoundPipeline& pipeline);

/// Throws Failure if a step reads this file.
void refuseOverwritingInput(const BoundPipeline& pipeline, const std::filesystem::path& path);

}  // namespace tenon
