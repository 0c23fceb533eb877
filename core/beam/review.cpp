#include "core/beam/review.hpp"

#include "core/base/wording.hpp"
#include "core/beam/field_names.hpp"
#include "core/beam/literal_text.hpp"
#include "core/beam/rules.hpp"
#include "core/beam/step_renames.hpp"
#include "core/transforms/own_providers.hpp"
#include "core/transforms/spec.hpp"
#include "core/transforms/windowing.hpp"

namespace tenon::beam {
namespace {

std::function<Edits()> fixOf(const SharedDocument& document, std::vector<Rewrite> rewrites) {
  return [document, rewrites = std::move(rewrites)] {
    return applyRewrites(*document, rewrites).transform([](const Rewritten& result) { return result.edits; });
  };
}

void applyOwnRule(StepReview& review) {
  const BoundStep& bound = review.bound();
  const TransformSpec* spec = findSpec(review.step().type);
  const auto* combine = std::get_if<CombineStep>(&bound.work);
  if (bound.inputs.size() > 1 && !bound.input.empty()) reviewStack(review);
  // A writer of a remote file does not run here, but its rows are known.
  if (spec != nullptr && !spec->extensions.empty() && !bound.input.empty())
    reviewWriter(review);
  else if (bound.report.state != StepState::Ready)
    reviewUnknown(review);
  else if (std::holds_alternative<ReadStep>(bound.work))
    reviewReader(review);
  else if (std::holds_alternative<CreateStep>(bound.work))
    reviewCreate(review);
  else if (std::holds_alternative<FilterStep>(bound.work))
    reviewFilter(review);
  else if (std::holds_alternative<ProjectStep>(bound.work))
    reviewMapToFields(review);
  else if (combine != nullptr && std::ranges::any_of(combine->aggregates, makesList, &Aggregate::function))
    reviewListTotals(review);
  else if (combine != nullptr)
    reviewCombine(review);
  else if (std::holds_alternative<PartitionStep>(bound.work))
    reviewPartition(review);
  else if (std::holds_alternative<TimestampStep>(bound.work))
    reviewAssignTimestamps(review);
  else if (std::holds_alternative<JoinStep>(bound.work))
    reviewJoin(review);
}

// Beam settles the languages of these steps before it looks under `extra_transforms`.
void reviewExtraTransform(StepReview& review) {
  static const std::set<std::string> kWithLanguage{"AssignTimestamps", "Combine", "Filter", "MapToFields",
                                                   "Partition"};
  if (!kWithLanguage.contains(review.step().type)) return;
  for (std::optional<Place> place = review.step().place; place;) {
    const Scope& scope = review.document.scopes[place->scope];
    if (scope.members[place->member].section == Section::ExtraTransforms)
      review.rewrite.chainToOpen = place->scope;
    place = scope.parent;
  }
  if (!review.rewrite.chainToOpen) return;
  review.differ("beam-extra-transform", StepReview::When::Always,
                "Beam does not find " + review.step().type + " under 'extra_transforms'.",
                "Export turns the chain into a composite.");
  if (review.fixTitle.empty()) review.fixTitle = "Turn the chain into a composite";
}

void applyRule(StepReview& review) {
  const StepReport& report = review.bound().report;
  if (report.state == StepState::Broken || reviewWorkerCode(review)) return;
  if (review.bound().standsIn) return reviewStandIn(review);
  if (reviewBeamObjects(review)) return;
  if (report.state != StepState::Ready) return applyOwnRule(review);
  reviewWindowing(review);
  applyOwnRule(review);
  if (report.join && usesTime(review.pipeline)) reviewTimedJoin(review);
  reviewErrorHandling(review);
  reviewSchemas(review);
}

// Its nodes are still those of `document`.
std::unique_ptr<Document> withOutputsAsSteps(const Document& document, const BoundPipeline& pipeline) {
  auto copy = std::make_unique<Document>();
  copy->text = document.text;
  copy->root = document.root;
  copy->steps = document.steps;
  copy->order = document.order;
  copy->scopes = document.scopes;
  for (StepId id = 0; id < document.steps.size(); ++id) {
    for (const TaggedOutput& output : pipeline.steps[id].report.outputs) {
      Step& step = copy->steps.emplace_back(document.steps[id]);
      step.name += ' ' + output.tag;
      step.inputs.clear();
    }
  }
  return copy;
}

void addStep(Review& all, StepReview review, const SharedDocument& document) {
  applyRule(review);
  reviewExtraTransform(review);
  // Expectations name a Join's aliases, which a chain does not have.
  const bool canEdit = review.bound().expectations.empty() || review.rewrite.feeds.empty();
  const auto fix = canEdit && !review.fixTitle.empty() ? fixOf(document, {review.rewrite}) : nullptr;
  for (Difference& difference : review.differences) {
    if (difference.fixTitle.empty()) continue;
    difference.fixTitle = fix ? review.fixTitle : "";
    difference.fix = fix;
  }
  all.differences.append_range(review.differences);
  if (!review.bound().expectations.empty())
    all.differences.push_back({{.code = "beam-expectations",
                                .range = review.step().typeRange,
                                .message = "Beam does not check this Join's expectations.",
                                .remedy = "Export leaves them out. They change no rows.",
                                .severity = Severity::Warning,
                                .step = review.step().name}});
  if (!review.fixTitle.empty()) all.steps.push_back(std::move(review.rewrite));
}

void addNames(Review& all, const SharedDocument& document, const BoundPipeline& pipeline) {
  const FieldRenames renames = chooseFieldNames(pipeline);
  if (renames.empty()) return;
  all.renaming = renameFields(*document, pipeline, renames);
  all.differences.append_range(renameInOtherSteps(*document, pipeline, renames, all.renaming));
  if (!all.renaming.empty()) all.renaming.front().testFields = renames;
  const auto fix = fixOf(document, all.renaming);
  std::set<std::string> listed;
  for (const StepId id : document->order) {
    std::vector<std::string> names;
    for (const Field& field : pipeline.steps[id].report.schema.value_or(Schema()))
      if (renames.contains(field.name) && listed.insert(field.name).second) names.push_back(field.name);
    if (names.empty()) continue;
    all.differences.push_back(
        {{.code = "beam-field-name",
          .range = document->steps[id].typeRange,
          .message = "Beam's fields are Python names, which cannot be " + listNames(names) + ".",
          .remedy = "Export uses names such as " + quote(renames.at(names[0])) +
                    " between the steps, and the files keep theirs.",
          .severity = Severity::Warning,
          .step = document->steps[id].name},
         true,
         "Rename the fields",
         fix});
  }
}

}  // namespace

void StepReview::differ(std::string code, When when, std::string message, std::string remedy,
                        std::optional<SourceRange> range) {
  if (std::ranges::contains(differences, code, [](const Difference& known) { return known.diagnostic.code; }))
    return;
  differences.push_back({{.code = std::move(code),
                          .range = range.value_or(step().typeRange),
                          .message = std::move(message),
                          .remedy = std::move(remedy),
                          .severity = Severity::Warning,
                          .step = step().name},
                         when == When::Always,
                         "Fix"});
}

void StepReview::refuse(std::string message, std::string remedy) {
  differences.push_back({{.code = "beam-refused",
                          .range = step().typeRange,
                          .message = std::move(message),
                          .remedy = std::move(remedy),
                          .step = step().name},
                         true});
}

Review reviewPipeline(const SharedDocument& document, const BoundPipeline& pipeline, bool withoutJava) {
  LiteralText literal = keepTextLiteral(*document, pipeline);
  for (Difference& difference : literal.differences)
    difference.fix = [edits = literal.edits] { return Edits(edits); };
  Review all{std::move(literal.differences), std::move(literal.edits)};
  addNames(all, document, pipeline);

  const PipelineFacts facts(*document, pipeline);
  withoutJava |= provisionOf(*document, "Join") == Provision::Own ||
                 std::ranges::any_of(pipeline.steps, needsPythonJoin) || joinsTimedRows(pipeline);
  const std::unique_ptr<Document> withOutputs = withOutputsAsSteps(*document, pipeline);
  for (StepId id = 0; id < document->steps.size(); ++id)
    addStep(all,
            {*withOutputs, pipeline, facts, withoutJava, {.step = id, .config = *document->steps[id].config}},
            document);
  std::ranges::stable_sort(all.differences, {},
                           [](const Difference& each) { return each.diagnostic.range.begin; });
  return all;
}

}  // namespace tenon::beam
