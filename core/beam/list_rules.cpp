// A Combine's `group` and `concat`.
#include "core/base/wording.hpp"
#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"
#include "core/transforms/list_totals.hpp"

namespace tenon::beam {
namespace {

// The rule for the other functions sees these as `count`, which takes a value of any type as it is.
void reviewOtherTotals(StepReview& review) {
  BoundPipeline counted = review.pipeline;
  for (Aggregate& aggregate : std::get<CombineStep>(counted.steps[review.rewrite.step].work).aggregates)
    if (makesList(aggregate.function)) aggregate.function = AggregateFunction::Count;
  StepReview others{review.document,    counted,        review.facts, review.withoutJava, review.rewrite,
                    review.differences, review.fixTitle};
  reviewCombine(others);
  review.rewrite = std::move(others.rewrite);
  review.differences = std::move(others.differences);
  review.fixTitle = std::move(others.fixTitle);
}

void reviewList(StepReview& review, AggregateFunction function, const std::string& name,
                const Projection& projection) {
  yaml::Node& entry = *review.rewrite.config.find("combine")->find(name);
  const bool isNullable = mayBeNull(projection, review.facts.ofInput(review.rewrite.step));
  const Field item = projectedField(name, projection, review.bound().input);
  const auto* computed = std::get_if<Computation>(&projection.from);
  if (yaml::Node* value = entry.find("value"); computed != nullptr && computed->expression.isNative() &&
                                               value != nullptr && value->isScalar() && hasBeamType(item)) {
    const std::string python = pythonOf(projection, review.bound().input);
    *value = typedField(computed->expression.isWidened() ? converted(python, item.type, isNullable) : python,
                        item, isNullable);
    review.differ("beam-output-type", StepReview::When::WithSomeData,
                  "Beam guesses the type of a computed value, and forces the total into it.",
                  "Export declares it.");
    review.fixTitle = "Rewrite the totals";
  }
  if (function == AggregateFunction::Concat && isNullable && entry.textOf("fn") != kNullSkippingConcat) {
    entry.set("fn", yaml::Node::ofText(std::string(kNullSkippingConcat)));
    review.differ("beam-null-list", StepReview::When::WithSomeData,
                  "Beam's 'concat' does not skip nulls, so one would spoil " + quote(name) + ".",
                  "Export makes it skip them.");
    review.fixTitle = "Rewrite the totals";
  }
}

}  // namespace

void reviewListTotals(StepReview& review) {
  const auto& combine = std::get<CombineStep>(review.bound().work);
  reviewOtherTotals(review);
  for (std::size_t a = 0, column = combine.keys.size(); a < combine.aggregates.size(); ++a, ++column)
    if (makesList(combine.aggregates[a].function))
      reviewList(review, combine.aggregates[a].function, review.bound().schema()[column].name,
                 combine.inputs[column]);
  const auto ranks = [](const Aggregate& each) { return each.top.has_value(); };
  if (!review.fixTitle.empty() || std::ranges::any_of(combine.aggregates, ranks))
    requirePython(review, false);
  const auto hasNoOrder = [&](const Aggregate& each) { return makesList(each.function) && !ranks(each); };
  if (std::ranges::none_of(combine.aggregates, hasNoOrder)) return;
  review.differences.push_back(
      {{.code = "beam-list-order",
        .range = review.step().typeRange,
        .message = "On Beam, the items of 'group' and 'concat' come in no fixed order.",
        .remedy = "Export leaves that so. The lists hold the same items.",
        .severity = Severity::Warning,
        .step = review.step().name}});
}

}  // namespace tenon::beam
