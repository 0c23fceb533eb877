// What all readers and writers do with their `path`.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

ParamSpec inputPathParam();
ParamSpec outputPathParam();

/// Throws Failure for a folder, and for the name of a pipeline or of a format that Tenon does not write.
void refuseBadOutputName(const std::filesystem::path& path);

/// `settings` differs whenever `makeReader` would read the file differently.
void bindReader(Binding& binding, std::string settings, ReaderFactory makeReader);
void bindWriter(Binding& binding, std::shared_ptr<const RowWriter> writer);

/// Breaks each writer whose file is also read, or written by an earlier step.
void refuseClashingPaths(BoundPipeline& pipeline);

/// Throws Failure if a step reads this file.
void refuseOverwritingInput(const BoundPipeline& pipeline, const std::filesystem::path& path);

}  // namespace tenon
