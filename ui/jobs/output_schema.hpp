#pragma once

#include <algorithm>

#include "core/transforms/step_report.hpp"

namespace tenon::ui {

/// The columns of a step's output `tag`, or of its main one for none. Null if they are unknown.
inline const Schema* outputSchema(const StepReport& report, const std::string& tag) {
  if (tag.empty()) return report.schema ? &*report.schema : nullptr;
  const auto output = std::ranges::find(report.outputs, tag, &TaggedOutput::tag);
  if (output == report.outputs.end()) return nullptr;
  const auto& schema = output->schema;
  return schema ? &*schema : nullptr;
}

}  // namespace tenon::ui
