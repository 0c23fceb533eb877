// Steps with several outputs.
#include "core/base/wording.hpp"
#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"
#include "core/expr/plain_python.hpp"
#include "core/transforms/error_handling.hpp"

namespace tenon::beam {

void reviewLoneExpression(StepReview& review, std::string_view key, const Computation& computation) {
  yaml::Node& written = *review.rewrite.config.find(key);
  const SourceRange range = written.range;
  const Expression& expression = computation.expression;
  bool isChanged = expression.isNative() && written.find("output_type") != nullptr;
  if (isChanged) written.erase("output_type");
  if (expression.isLambda() && !expression.givesDate()) {
    yaml::Node& code = *codeIn(written);
    const std::string plain = plainPython(expression);
    if (plain != code.text && plain + '\n' != code.text) {
      code = yaml::Node::ofText(plain);
      isChanged = true;
    }
  } else if (expression.isNative()) {
    isChanged |= setExpression(written, pythonOf({computation}, review.bound().input));
  }
  if (isChanged) {
    review.differ(
        "beam-expression", StepReview::When::Always,
        "Beam takes this expression as Tenon does only in plain Python, on one line and with no type.",
        "Export writes it so.", range);
    review.fixTitle = "Write it as plain Python";
  }
  requirePython(review, written.isScalar() && findField(review.bound().input, written.text));
}

void reviewPartition(StepReview& review) {
  reviewLoneExpression(review, "by", std::get<PartitionStep>(review.bound().work).written);
}

void reviewErrorHandling(StepReview& review) {
  const BoundStep& bound = review.bound();
  if (!bound.errorHandling) return;
  for (const Diagnostic& problem : review.pipeline.diagnostics)
    if (problem.code == kUnreadErrors && problem.step == review.step().name)
      review.refuse(problem.message, problem.remedy);
  if (bound.report.outputs.back().schema.value()[0].detail.parts.empty())
    review.refuse(
        "On Beam, the rows that fail here and those that 'output_schema' rejects lose their fields' types in "
        "one output.",
        "Check the schema in a ValidateWithSchema after this step, with an error output of its own.");
  if (bound.errorHandling->threshold < 1 && bound.windows.current.kind == Windowing::Kind::Sessions)
    review.refuse("Beam cannot apply a 'threshold' to rows in sessions.",
                  "Remove it, or make the sessions after this step.");
  review.differences.push_back(
      {{.code = "beam-error-stack",
        .range = bound.errorHandling->blame.range,
        .message = "In error rows, 'stack' is Python's traceback on Beam, and a sentence in Tenon.",
        .remedy = "Export leaves that so. Go by 'element' and 'msg'.",
        .severity = Severity::Warning,
        .step = review.step().name},
       true});
}

}  // namespace tenon::beam
