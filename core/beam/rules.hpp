// For each kind of step: where Beam would differ, and the smallest rewrite that closes the gap. A rule finds
// nothing more in its own rewrite, so exporting twice changes nothing.
#pragma once

#include "core/beam/export.hpp"
#include "core/beam/field_facts.hpp"
#include "core/beam/rewrite.hpp"

namespace tenon::beam {

/// What a rule is given, and where it puts what it finds.
struct StepReview {
  const Document& document;  ///< With a Step for each tagged output too, so that any input's id will do.
  const BoundPipeline& pipeline;
  const PipelineFacts& facts;
  bool withoutJava = false;
  Rewrite rewrite;  ///< Starts as the step is.
  std::vector<Difference> differences = {};
  std::string fixTitle = {};  ///< Set by a rule that changes `rewrite`.

  const Step& step() const { return document.steps[rewrite.step]; }
  const BoundStep& bound() const { return pipeline.steps[rewrite.step]; }
  const Schema& inputSchema(std::size_t slot) const { return pipeline.steps[bound().inputs[slot]].schema(); }
  const std::string& inputName(std::size_t slot) const { return document.steps[bound().inputs[slot]].name; }

  enum class When : std::uint8_t { Always, WithSomeData };
  /// A difference that `rewrite` removes, in the way that `remedy` says. Only the first of each code is kept.
  void differ(std::string code, When when, std::string message, std::string remedy,
              std::optional<SourceRange> range = std::nullopt);
  /// One that nothing removes.
  void refuse(std::string message, std::string remedy);
};

void reviewReader(StepReview& review);
void reviewWriter(StepReview& review);
/// A step that Tenon cannot run, or that comes after one.
void reviewUnknown(StepReview& review);
void reviewStandIn(StepReview& review);
void reviewCreate(StepReview& review);
void reviewFilter(StepReview& review);
void reviewMapToFields(StepReview& review);
void reviewCombine(StepReview& review);
void reviewJoin(StepReview& review);
/// Whether it is a Join of fields that Beam's own cannot carry.
bool needsPythonJoin(const BoundStep& step);
/// The inputs of any step that reads several, one after the other.
void reviewStack(StepReview& review);
/// A Combine that has `group` or `concat`.
void reviewListTotals(StepReview& review);
void reviewPartition(StepReview& review);
void reviewAssignTimestamps(StepReview& review);
/// The times and windows that reach any step. Returns true if its other rules must wait for the rewrite.
bool reviewBeamObjects(StepReview& review);
/// `windowing` on any step. It comes before the step's other rules.
void reviewWindowing(StepReview& review);
/// A Join in a pipeline with timestamps or windows, after `reviewJoin`.
void reviewTimedJoin(StepReview& review);
/// Beam's own Join stamps its rows as its plan happens to, and merges the sessions of those with no key.
bool joinsTimedRows(const BoundPipeline& pipeline);
/// `error_handling` on any step.
void reviewErrorHandling(StepReview& review);
/// ValidateWithSchema, and `output_schema` on any step. It comes after the step's other rules.
void reviewSchemas(StepReview& review);

/// Any step's Python that is not native. Returns true if the step's other rules must wait for its rewrite.
bool reviewWorkerCode(StepReview& review);

/// A reader's `columns`, for all these fields.
yaml::Node columnsOf(const Schema& schema);

/// Sets `language: python` where Beam needs it: for more than its generic dialect, and to stay out of Java.
void requirePython(StepReview& review, bool isGeneric);

/// Makes `node` give `expression`, keeping the rest of it. Returns whether Beam would read it otherwise now.
bool setExpression(yaml::Node& node, const std::string& expression);

/// For a step with one expression, under `key`.
void reviewLoneExpression(StepReview& review, std::string_view key, const Computation& computation);

}  // namespace tenon::beam
