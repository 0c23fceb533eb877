#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/console.hpp"
#include "core/base/wording.hpp"

namespace tenon::cli {
namespace {

std::string problemsAsJson(const Console& console, const Diagnostics& diagnostics) {
  auto problems = nlohmann::ordered_json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    const Location place = console.place(diagnostic);
    problems.push_back({{"severity", diagnostic.severity == Severity::Error ? "error" : "warning"},
                        {"code", diagnostic.code},
                        {"step", diagnostic.step},
                        {"file", place.file},
                        {"line", place.line},
                        {"column", place.column},
                        {"message", diagnostic.message},
                        {"remedy", diagnostic.remedy}});
  }
  const nlohmann::ordered_json report{{"ok", !hasErrors(diagnostics)}, {"problems", problems}};
  return report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace

int check(const PipelineArguments& pipeline, const std::string& format) {
  Console console(pipeline.threads);
  if (!console.open(pipeline)) return kBadInput;
  const auto analysis = Engine().check(console.request());
  if (!analysis) return console.fail(analysis.error());

  const Diagnostics& problems = analysis->diagnostics;
  const auto errorCount =
      static_cast<std::size_t>(std::ranges::count(problems, Severity::Error, &Diagnostic::severity));
  if (format == "json") {
    console.print(problemsAsJson(console, problems));
  } else {
    console.report(problems);
    console.say(problems.empty() ? "No problems in " + countOf(analysis->steps.size(), "step") + "."
                                 : countOf(errorCount, "error") + ", " +
                                       countOf(problems.size() - errorCount, "warning") + ".");
  }
  return errorCount > 0 ? kBadInput : console.finish();
}

}  // namespace tenon::cli
