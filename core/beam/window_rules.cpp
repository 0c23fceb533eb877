// Timestamps and windows.
#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"
#include "core/table/beam_objects.hpp"
#include "core/transforms/objects_as_text.hpp"
#include "core/transforms/spec.hpp"
#include "core/transforms/windowing.hpp"

namespace tenon::beam {

namespace {

// Adds a MapToFields after the step, unless each step that reads it has these functions already.
void requireFunctionsAfter(StepReview& review, yaml::Node fields, const std::string& suffix,
                           std::string comment, std::string message) {
  const auto hasThem = [&](const BoundStep& reader) {
    if (!std::ranges::contains(reader.inputs, review.rewrite.step) || reader.owner == review.rewrite.step)
      return true;
    return std::ranges::all_of(fields.entries, [&](const yaml::Entry& field) {
      const yaml::Node* written =
          yaml::findPath(*review.document.steps[reader.owner].config, {"fields", field.key.text});
      return written != nullptr && written->textOf("callable") == field.value.textOf("callable");
    });
  };
  if (std::ranges::all_of(review.pipeline.steps, hasThem)) return;
  review.rewrite.after = {"MapToFields", review.step().name + suffix, std::move(comment),
                          mapConfig(std::move(fields))};
  review.differ("beam-time-step", StepReview::When::Always, std::move(message),
                "Export makes up for that in a step after it.");
  review.fixTitle = "Add that step";
}

yaml::Node functionField(std::string code, const Field& field) {
  yaml::Node entry = blockMap({{"callable", yaml::Node::ofText(std::move(code))}});
  if (hasBeamType(field)) entry.set("output_type", outputType(field, true));
  return entry;
}

}  // namespace

void reviewAssignTimestamps(StepReview& review) {
  reviewLoneExpression(review, "timestamp", std::get<TimestampStep>(review.bound().work).written);
  if (!review.bound().errorHandling) return;
  yaml::Node fields = blockMap();
  for (const Field& field : review.bound().schema())
    fields.set(field.name, functionField("lambda row: row." + field.name, field));
  requireFunctionsAfter(review, std::move(fields), " with fields", "Tells Beam the fields again.",
                        "With 'error_handling', Beam forgets the fields of this step's rows.");
}

bool reviewBeamObjects(StepReview& review) {
  const BoundStep& bound = review.bound();
  const TransformSpec* spec = findSpec(review.step().type);
  const bool isReady = bound.report.state == StepState::Ready;
  if (isReady && ((bound.errorHandling && bound.keepsBeamObjects && hasBeamObjects(bound.input)) ||
                  (!bound.checks.empty() && hasBeamObjects(bound.schema()))))
    review.refuse("Beam cannot put its times and windows into error rows, or hold them against a schema.",
                  "Convert such fields in a step before this one, as with .to_rfc3339() or str(...).");
  // A writer of a remote file does not run here, but its rows are known.
  const bool isWriter = spec != nullptr && !spec->extensions.empty() && !bound.input.empty();
  if (bound.keepsBeamObjects || !(isReady || isWriter)) return false;
  for (std::size_t slot = 0; slot < bound.inputs.size(); ++slot) {
    const Schema& input = review.inputSchema(slot);
    if (!hasBeamObjects(input)) continue;
    yaml::Node fields = passedFields(input);
    for (const Field& field : input)
      if (isBeamObject(field)) fields.set(field.name, functionField(objectAsTextCode(field), {}));
    review.rewrite.before.push_back({"MapToFields",
                                     review.inputName(slot) + " as text",
                                     "Spells times and windows as text, which any step takes.",
                                     mapConfig(std::move(fields)),
                                     {{slot}}});
  }
  if (review.rewrite.before.empty()) return false;
  review.differ("beam-time-step", StepReview::When::Always,
                "Beam gives this step times or windows as objects, where Tenon gives it text.",
                "Export converts them in a step before it.");
  review.fixTitle = "Add that step";
  return true;
}

void reviewWindowing(StepReview& review) {
  const Step& step = review.step();
  const BoundStep& bound = review.bound();
  const yaml::Node* windowing = step.node->find("windowing");
  const bool hasOneOutput =
      bound.report.outputs.empty() && hasMainOutput(step) && !std::holds_alternative<WriteStep>(bound.work);
  if (windowing == nullptr || step.inputs.empty() || step.type == "WindowInto" ||
      (hasOneOutput && !bound.report.join))
    return;
  for (std::size_t slot = 0; slot < step.inputs.size(); ++slot)
    review.rewrite.before.push_back({"WindowInto",
                                     review.inputName(slot) + " in windows",
                                     "The windows of the next step.",
                                     blockMap({{"windowing", *windowing}}),
                                     {{slot}}});
  review.rewrite.dropsWindowing = true;
  review.differ("beam-windowing", StepReview::When::Always,
                "On Beam, 'windowing' serves only a step that stays one step and has one output.",
                "Export moves it to a WindowInto before this one.", windowing->range);
  review.fixTitle = "Move the windows to a step";
}

bool joinsTimedRows(const BoundPipeline& pipeline) {
  const auto isJoin = [](const BoundStep& step) { return std::holds_alternative<JoinStep>(step.work); };
  return usesTime(pipeline) && std::ranges::any_of(pipeline.steps, isJoin);
}

void reviewTimedJoin(StepReview& review) {
  // A side input cannot be in sessions, and leaves a row its own timestamp.
  if (review.step().config->find("side_input") != nullptr) {
    review.differ("beam-side-input", StepReview::When::Always,
                  "On Beam, 'side_input' does not go with timestamps and windows.", "Export removes it.");
    review.fixTitle = "Rewrite the Join";
  }
  review.rewrite.config.erase("side_input");
  for (AddedStep& step : review.rewrite.before) step.config.erase("side_input");
}

}  // namespace tenon::beam
