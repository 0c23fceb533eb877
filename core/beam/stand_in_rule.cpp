// A step with a stand-in stays as it is written. The steps after it are rewritten for the stand-in's columns.
#include "core/base/wording.hpp"
#include "core/beam/field_names.hpp"
#include "core/beam/rules.hpp"

namespace tenon::beam {

void reviewStandIn(StepReview& review) {
  reviewUnknown(review);
  const FieldRenames renames = chooseFieldNames(review.pipeline);
  std::vector<std::string> unusable = fieldNames(review.bound().schema());
  std::erase_if(unusable, [&](const std::string& name) { return !renames.contains(name); });
  if (!unusable.empty())
    review.refuse("On Beam, the steps after this one cannot use a field named " + listNames(unusable) + ".",
                  "Give it a plain Python name, in this step's query or table and in the stand-in.");
  review.differences.push_back(
      {{.code = "beam-stand-in",
        .range = review.step().typeRange,
        .message =
            "Tenon knows only this step's stand-in, so the real rows must have the same columns and types.",
        .remedy =
            "Export leaves it as written, and rewrites the later steps for these columns, taking each to be "
            "nullable and untyped.",
        .severity = Severity::Warning,
        .step = review.step().name}});
}

}  // namespace tenon::beam
