#include "core/engine/pipeline_tests.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/base/wording.hpp"
#include "core/engine/beam_advisor.hpp"
#include "core/engine/guarded.hpp"
#include "core/engine/templates.hpp"
#include "core/engine/test_rows.hpp"
#include "core/yaml/write.hpp"

namespace tenon {
namespace {

constexpr std::size_t kMostExtraRows = 10'000;

RowMismatch compareRows(const TestPipeline::Check& check, const Preview& actual) {
  RowMismatch mismatch{check.name, check.isInput, check.elements->range, {}, {}, actual.truncated};
  std::unordered_map<std::string, std::size_t> awaited;
  for (const yaml::Node& row : check.elements->items) ++awaited[comparisonKey(row)];
  const auto take = [&](const yaml::Node& row) {
    std::size_t& count = awaited[comparisonKey(row)];
    return std::exchange(count, count > 0 ? count - 1 : 0) > 0;
  };
  for (const yaml::Node& row : rowsAsYaml(actual))
    if (!take(row)) mismatch.extra.push_back(yaml::write(row, yaml::Context::Flow));
  for (const yaml::Node& row : check.elements->items)
    if (!actual.truncated && take(row)) mismatch.missing.push_back(yaml::write(row, yaml::Context::Flow));
  return mismatch;
}

// It runs none of the pipeline's code, and reads only the start of a file.
SampleRow samplerOf(Engine& engine, Request request) {
  request.trusted = false;
  request.provisional = true;
  return [&engine, request](const Input& rows) {
    const Result<Analysis> analysis = engine.check(request);
    if (!analysis || !rows.step) return yaml::Node();
    const StepReport& report = analysis->steps[*rows.step];
    const auto tagged = std::ranges::find(report.outputs, rows.tag, &TaggedOutput::tag);
    const std::optional<Schema>& fields = tagged != report.outputs.end() ? tagged->schema : report.schema;
    return fields ? sampleRow(*fields) : yaml::Node();
  };
}

// By StepId: the steps that Tenon could run if the empty mocks had fields, and that only those lead to. No
// step makes a row out of none.
std::vector<bool> findStarvedSteps(Engine& engine, const Request& made, const TestPipeline& test) {
  const Document& document = *test.document;
  std::vector<bool> isStarved(document.steps.size());
  if (test.emptyMocks.empty()) return isStarved;
  const Result<Analysis> analysis = engine.check(made);
  if (!analysis) throw Failure(analysis.error());
  const auto givesNothing = [&](const Input& input) { return input.step && isStarved[*input.step]; };
  for (const StepId id : document.order) {
    const Step& step = document.steps[id];
    const StepState state = analysis->steps[id].state;
    isStarved[id] = std::ranges::contains(test.emptyMocks, step.name) ||
                    ((state == StepState::Ready || state == StepState::Waiting) && !step.inputs.empty() &&
                     std::ranges::all_of(step.inputs, givesNothing));
  }
  return isStarved;
}

// Why a test of the export may fail on Beam; empty if nothing is known.
std::string doubtAbout(Engine& engine, Request exported, const TestSpec& test) {
  const TestResult result = runTest(engine, exported, test);
  if (result.error) return result.error->message;
  if (!result.passed()) return "After the rewrite, " + quote(result.mismatches[0].step) + " has other rows.";
  const TestPipeline pipeline = testPipeline(*exported.document, *test.node);
  if (!pipeline.emptyMocks.empty()) return "There, a mock with no rows has no fields.";
  if (!pipeline.unreadErrors.empty())
    return "Beam needs it to expect the rows of " + listNames(pipeline.unreadErrors) + " too.";
  for (const TestPipeline::Check& check : pipeline.checks) {
    if (check.isOfMock) return "It expects the output of " + quote(check.name) + ", which it mocks.";
    const auto isError = [](const yaml::Node& row) {
      return row.find("msg") != nullptr && row.find("stack") != nullptr;
    };
    if (std::ranges::any_of(check.elements->items, isError)) return "Beam's error rows have another 'stack'.";
  }
  exported.document = pipeline.document;
  const auto differences = BeamAdvisor(engine).differences(exported);
  if (!differences) return differences.error().message;
  const auto shown = std::ranges::find(*differences, true, &Difference::showsInData);
  return shown != differences->end() ? shown->diagnostic.message : "";
}

}  // namespace

std::vector<Preview> rowsOfTest(Engine& engine, const Request& request, const TestPipeline& test,
                                const std::function<std::size_t(const TestPipeline::Check&)>& limitOf) {
  Request made = request;
  made.document = test.document;
  const std::vector<bool> isStarved = findStarvedSteps(engine, made, test);
  std::vector<Preview> all;
  for (const TestPipeline::Check& check : test.checks) {
    Result<Preview> rows =
        isStarved[check.step] ? Preview() : engine.collect(made, check.step, limitOf(check));
    if (!rows) throw Failure(rows.error());
    all.push_back(*std::move(rows));
  }
  return all;
}

TestResult runTest(Engine& engine, const Request& request, const TestSpec& test) {
  auto mismatches = withFirstError(guarded([&] {
    const TestPipeline pipeline = testPipeline(*request.document, *test.node, samplerOf(engine, request));
    const std::vector<Preview> rows = rowsOfTest(
        engine, request, pipeline,
        [](const TestPipeline::Check& check) { return check.elements->items.size() + kMostExtraRows; });
    std::vector<RowMismatch> found;
    for (std::size_t i = 0; i < rows.size(); ++i)
      if (RowMismatch one = compareRows(pipeline.checks[i], rows[i]);
          !one.missing.empty() || !one.extra.empty())
        found.push_back(std::move(one));
    return found;
  }));
  if (mismatches) return {.mismatches = *std::move(mismatches)};
  mismatches.error().fix.reset();
  return {.error = std::move(mismatches).error()};
}

Diagnostics testsLostInExport(Engine& engine, const Request& request, const Exported& exported,
                              const std::filesystem::path& exportFolder) {
  const std::vector<TestSpec> tests = listTests(*request.document).value_or(std::vector<TestSpec>());
  if (tests.empty()) return {};
  Request ofExport = request;
  ofExport.document = readDocument(exported.text);
  ofExport.folder = exportFolder;
  ofExport.base.clear();
  ofExport.document = expandPipeline(ofExport, exported.variables);
  const std::vector<TestSpec> exportedTests = listTests(*ofExport.document).value_or(std::vector<TestSpec>());

  Diagnostics lost;
  for (std::size_t i = 0; i < std::min(tests.size(), exportedTests.size()); ++i) {
    const std::string doubt = doubtAbout(engine, ofExport, exportedTests[i]);
    if (doubt.empty() || !runTest(engine, request, tests[i]).passed()) continue;
    lost.push_back({.code = "beam-test",
                    .range = tests[i].node->range,
                    .message = "The test " + quote(tests[i].name) + " may fail on Beam. " + doubt,
                    .remedy = "Run it with 'tenon test', or adapt it in the export.",
                    .severity = Severity::Warning});
  }
  return lost;
}

}  // namespace tenon
