// Timestamps and windows.
#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"
#include "core/transforms/window_info.hpp"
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

void reviewWindowInfo(StepReview& review) {
  const Schema& schema = review.bound().schema();
  yaml::Node fields = passedFields(schema);
  bool hasTimes = false;
  for (const Field& field : std::span(schema).subspan(review.bound().input.size())) {
    if (field.detail.form != Detail::Form::Timestamp) continue;
    fields.set(field.name, functionField(timeAsTextCode(field.name), field));
    hasTimes = true;
  }
  if (hasTimes)
    requireFunctionsAfter(review, std::move(fields), " as text",
                          "Spells the times as ISO text, which any writer takes.",
                          "Beam gives times as objects, where Tenon gives ISO text.");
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
