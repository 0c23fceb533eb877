#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "app/cli/console.hpp"
#include "core/base/files.hpp"
#include "core/base/wording.hpp"
#include "core/engine/beam_advisor.hpp"
#include "core/pipeline/expansion.hpp"

namespace tenon::cli {
namespace {

nlohmann::ordered_json problemAsJson(const Console& console, const Diagnostic& diagnostic) {
  const Location place = console.place(diagnostic);
  return {{"severity", diagnostic.severity == Severity::Error ? "error" : "warning"},
          {"code", diagnostic.code},
          {"step", diagnostic.step},
          {"file", place.file},
          {"line", place.line},
          {"column", place.column},
          {"message", diagnostic.message},
          {"remedy", diagnostic.remedy}};
}

nlohmann::ordered_json fixAsJson(const Difference& difference) {
  if (!difference.fix) return nullptr;
  const Edits edits = difference.fix();
  if (!edits) return nullptr;
  auto listed = nlohmann::ordered_json::array();
  for (const TextEdit& edit : *edits)
    listed.push_back({{"begin", edit.range.begin}, {"end", edit.range.end}, {"text", edit.text}});
  return {{"title", difference.fixTitle}, {"edits", listed}};
}

std::string reportAsJson(const Console& console, bool isOk, const Diagnostics& diagnostics,
                         const std::vector<Difference>& differences) {
  auto problems = nlohmann::ordered_json::array();
  for (const Diagnostic& diagnostic : diagnostics) problems.push_back(problemAsJson(console, diagnostic));
  for (const Difference& difference : differences) {
    problems.push_back(problemAsJson(console, difference.diagnostic));
    problems.back()["shows_in_data"] = difference.showsInData;
    problems.back()["fix"] = fixAsJson(difference);
  }
  const nlohmann::ordered_json report{{"ok", isOk}, {"problems", problems}};
  return report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

// Each fix moves the text, so the differences are sought anew after it. None is tried twice.
Result<void> fixDifferences(Console& console, Engine& engine, const std::string& file, bool withoutJava) {
  const SharedDocument original = console.request().document;
  std::set<std::array<std::string, 3>> tried;
  for (;;) {
    const auto differences = BeamAdvisor(engine).differences(console.request(), withoutJava);
    if (!differences) return std::unexpected(differences.error());
    const auto next = std::ranges::find_if(*differences, [&](const Difference& one) {
      return one.fix &&
             tried.insert({one.diagnostic.code, one.diagnostic.step, one.diagnostic.message}).second;
    });
    if (next == differences->end()) break;
    const std::string step = next->diagnostic.step.empty() ? "" : quote(next->diagnostic.step) + ": ";
    if (const Edits edits = next->fix()) {
      console.adopt(editedDocument(*console.request().document, *edits));
      console.say("Fixed " + step + next->fixTitle);
    } else {
      console.say("Cannot fix " + step + edits.error().message);
    }
  }
  if (console.request().document == original) return {};
  return writeFile(file, console.request().document->text);
}

}  // namespace

int check(const PipelineArguments& pipeline, const CheckArguments& arguments) {
  Console console(pipeline.threads);
  if (!console.open(pipeline)) return kBadInput;
  Engine engine;
  if (arguments.fixes)
    if (const auto fixed = fixDifferences(console, engine, pipeline.file, arguments.withoutJava); !fixed)
      return console.fail(fixed.error());
  const auto analysis = engine.check(console.request());
  if (!analysis) return console.fail(analysis.error());
  const auto differences = arguments.againstBeam
                               ? BeamAdvisor(engine).differences(console.request(), arguments.withoutJava)
                               : std::vector<Difference>();
  if (!differences) return console.fail(differences.error());

  const Diagnostics found = asWritten(*console.request().document, analysis->diagnostics);
  Diagnostics problems = found;
  for (const Difference& difference : *differences) problems.push_back(difference.diagnostic);
  const auto errorCount =
      static_cast<std::size_t>(std::ranges::count(problems, Severity::Error, &Diagnostic::severity));
  if (arguments.format == "json") {
    console.print(reportAsJson(console, errorCount == 0, found, *differences));
  } else {
    console.report(problems);
    console.say(problems.empty() ? "No problems in " + countOf(analysis->steps.size(), "step") + "."
                                 : countOf(errorCount, "error") + ", " +
                                       countOf(problems.size() - errorCount, "warning") + ".");
  }
  return errorCount > 0 ? kBadInput : console.finish();
}

}  // namespace tenon::cli
