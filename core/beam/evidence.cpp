#include "core/beam/evidence.hpp"

#include "core/base/wording.hpp"
#include "core/insight/join_counts.hpp"
#include "core/ops/collect.hpp"
#include "core/table/spelling.hpp"
#include "core/transforms/own_providers.hpp"

namespace tenon::beam {
namespace {

constexpr std::size_t kJudgedRows = 1000;

// Beam's reader is pandas, which takes these for null in any column.
constexpr auto kPandasNulls = std::to_array<std::string_view>(
    {"NA", "N/A", "n/a", "NULL", "null", "NaN", "nan", "None", "#N/A", "<NA>"});

std::optional<std::string> misreadText(const Values& texts) {
  std::optional<std::string_view> code;
  bool areAllNumbers = true;
  for (std::size_t row = 0; row < texts.size; ++row) {
    const std::string_view text = texts.texts[row];
    if (texts.isNull(row)) continue;
    if (std::ranges::contains(kPandasNulls, text)) return "the text " + quote(text) + " as null";
    if (!spellsNumberAnotherWay(text))
      areAllNumbers &= isNumber(typeOfKinds(classifyCell(text)));
    else if (!code)
      code = text;
  }
  return code && areAllNumbers ? std::optional(quote(*code) + " as a number") : std::nullopt;
}

std::optional<std::string> misreadCells(Runner& runner, StepId reader) {
  if (runner.document().steps[reader].type != "ReadFromCsv") return std::nullopt;
  std::shared_ptr<CollectSink> sink;
  runner.run({&reader, 1}, Runner::Purpose::Look, [&] {
    sink = std::make_shared<CollectSink>(runner.pipeline().steps[reader].schema(), 0, kJudgedRows);
    return std::vector<Target>{{reader, sink}};
  });
  const Schema& schema = runner.pipeline().steps[reader].schema();
  const Batch rows = sink->take();
  for (std::size_t c = 0; c < schema.size() && rows.rowCount > 0; ++c)
    if (const auto misread =
            schema[c].type == Type::Text ? misreadText(*rows.columns[c].values()) : std::nullopt)
      return "In " + quote(schema[c].name) + ", Beam would read " + *misread + ".";
  return std::nullopt;
}

std::string nullKeyWords(const Step& join, std::size_t input, std::uint64_t joined, std::uint64_t added) {
  return countOf(added, "row") + " of " + quote(join.inputs[input].alias) + " and " + groupDigits(joined) +
         " of the other side have a null key.";
}

std::optional<std::string> nullKeys(Runner& runner, StepId join) {
  for (const StageInsight& stage : countStages(runner, join))
    if (stage.joined.nullKeys > 0 && stage.added.nullKeys > 0)
      return "Here " + nullKeyWords(runner.document().steps[join], stage.input, stage.joined.nullKeys,
                                    stage.added.nullKeys);
  return std::nullopt;
}

}  // namespace

void addEvidence(Runner& runner, std::span<Difference> differences) {
  for (Difference& difference : differences) {
    Diagnostic& diagnostic = difference.diagnostic;
    const auto step = runner.document().find(diagnostic.step);
    if (!step || !runner.pipeline().obstacles({&*step, 1}).empty()) continue;
    try {
      const auto evidence = diagnostic.code == "beam-reader"      ? misreadCells(runner, *step)
                            : diagnostic.code == "beam-null-keys" ? nullKeys(runner, *step)
                                                                  : std::nullopt;
      if (!evidence) continue;
      diagnostic.message += ' ' + *evidence;
      difference.showsInData = true;
    } catch (const Failure& failure) {  // What stops a step is reported by the run.
      if (failure.diagnostic.code == kCancelled) throw;
    }
  }
}

Diagnostics warningsAfterRun(Runner& runner, std::span<const JoinMatches> seen) {
  const Document& document = runner.document();
  Diagnostics warnings;
  const auto warn = [&](const Step& step, std::string message) {
    if (provisionOf(document, step.type) == Provision::BuiltIn)
      warnings.push_back({.code = std::string(kOtherRowsOnBeam),
                          .range = step.typeRange,
                          .message = std::move(message),
                          .remedy = "These rows are right. To get the same on Beam, export the pipeline.",
                          .severity = Severity::Warning,
                          .step = step.name});
  };
  for (StepId id = 0; id < document.steps.size(); ++id)
    if (const auto misread = misreadCells(runner, id)) warn(document.steps[id], *misread);
  for (const JoinMatches& stage : seen)
    if (stage.joined.nullKeys > 0 && stage.added.nullKeys > 0)
      warn(document.steps[stage.step], nullKeyWords(document.steps[stage.step], stage.input,
                                                    stage.joined.nullKeys, stage.added.nullKeys) +
                                           " Beam would match null with null.");
  return warnings;
}

}  // namespace tenon::beam
