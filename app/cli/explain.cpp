#include "app/cli/console.hpp"
#include "app/cli/explanation.hpp"
#include "app/cli/step_choice.hpp"

namespace tenon::cli {

int explain(const PipelineArguments& pipeline, const std::string& node, const std::string& format) {
  Console console(pipeline.threads, pipeline.memory);
  if (!console.open(pipeline)) return kBadInput;
  const Request& request = console.request();
  const auto join =
      chooseStep(*request.document, node, "Join", [](const Step& step) { return step.type == "Join"; });
  if (!join) return console.fail(join.error());

  Engine engine;
  const JoinAdvisor advisor(engine);
  const auto insight = advisor.explain(request, *join);
  const auto print = format == "json" ? explanationAsJson : explanationAsText;
  if (!insight && insight.error().code == "windowed-join") {
    const auto counts = engine.countRows(request);
    if (!counts || !counts->rows[*join])
      return console.fail(counts ? counts->diagnostics.at(0) : counts.error());
    console.print(print({.step = request.document->steps[*join], .rowsInWindows = counts->rows[*join]}));
    return console.finish();
  }
  const auto suggestions = advisor.suggestKeys(request, *join);
  if (!suggestions) return console.fail(suggestions.error());
  if (!insight && suggestions->keys.empty()) return console.fail(insight.error());

  Explanation explanation{.step = request.document->steps[*join], .suggestions = suggestions->keys};
  if (insight) {
    const auto misses = advisor.findMisses(request, *join);
    if (!misses) return console.fail(misses.error());
    explanation.insight = *insight;
    explanation.misses = *misses;
    const auto expectations = advisor.checkExpectations(request, *join);
    if (!expectations) return console.fail(expectations.error());
    explanation.expectations = *expectations;
    std::erase_if(explanation.expectations, [](const ExpectationResult& result) { return !result.isSaved; });
  }
  console.print(print(explanation));
  return insight ? console.finish() : console.fail(insight.error());
}

}  // namespace tenon::cli
