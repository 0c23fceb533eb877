// The outputs that steps have besides their main one, such as `Clean.errors`. They follow from the text
// alone, so a step has them even while it is broken. Each has a StepId past those of the document's steps,
// which the Engine takes wherever it takes a step's.
#pragma once

#include "core/pipeline/document.hpp"
#include "core/table/schema.hpp"

namespace tenon {

struct TaggedOutput {
  std::string tag;
  StepId id = 0;
  bool holdsErrors = false;                     ///< It is the `output` of `error_handling`.
  std::optional<Schema> schema = std::nullopt;  ///< Only in a StepReport, when the step is Ready.
};

/// By StepId of the step that has them. The one for errors comes last.
std::vector<std::vector<TaggedOutput>> taggedOutputs(const Document& document);

/// A step by its name, or one of its outputs by `Name.tag`.
std::optional<StepId> findRows(const Document& document, std::string_view name);

/// Whether other steps can read it by its name alone. A Partition has only tagged outputs.
bool hasMainOutput(const Step& step);

}  // namespace tenon
