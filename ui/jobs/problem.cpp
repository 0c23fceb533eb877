#include "ui/jobs/problem.hpp"

#include <QCoreApplication>
#include <algorithm>

#include "core/base/wording.hpp"
#include "core/pipeline/variables.hpp"
#include "core/python/code_piece.hpp"
#include "core/python/interpreter.hpp"
#include "core/transforms/beam_catalogue.hpp"
#include "core/transforms/spec.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

std::optional<std::size_t> entryAt(const yaml::Node& map, SourceRange range) {
  for (std::size_t index = 0; index < map.entries.size(); ++index) {
    const SourceRange key = map.entries[index].key.range;
    const SourceRange value = map.entries[index].value.range;
    if (key.begin <= range.begin && range.end <= std::max(key.end, value.end)) return index;
  }
  return std::nullopt;
}

/// The engine's remedies for these name options of the command line.
void pointAtWindow(Diagnostic& diagnostic) {
  if (diagnostic.code == kUntrusted || diagnostic.code == kPythonMissing)
    diagnostic.remedy =
        QCoreApplication::translate("Text", "See the bar at the top of the window.").toStdString();
  if (diagnostic.code == kMissingVariable && diagnostic.remedy.contains("--var"))
    diagnostic.remedy =
        QCoreApplication::translate("Text", "Give it a value in the Variables tab.").toStdString();
}

/// An option that is absent has no range to point at, so the message is all that names it.
std::string absentOption(const Step& step, const Diagnostic& diagnostic) {
  if (const TransformSpec* spec = describeType(step.type))
    for (const ParamSpec& param : spec->params)
      if (step.config->find(param.key) == nullptr && diagnostic.message.contains(quote(param.key)))
        return param.key;
  return {};
}

}  // namespace

Problem placeProblem(const Diagnostic& diagnostic, const SharedDocument& source) {
  Problem problem{.diagnostic = diagnostic,
                  .line = locate("", source->text, diagnostic.range.begin).line,
                  .source = source};
  pointAtWindow(problem.diagnostic);
  const auto id = source->find(diagnostic.step);
  if (!id) return problem;
  const Step& step = source->steps[*id];
  if (const auto index = entryAt(*step.config, diagnostic.range)) {
    const yaml::Entry& option = step.config->entries[*index];
    problem.option = option.key.text;
    problem.entry = entryAt(option.value, diagnostic.range);
  } else {
    problem.option = absentOption(step, diagnostic);
  }
  return problem;
}

bool Problem::isInPlaceIn(std::string_view text) const {
  std::size_t end = diagnostic.range.end;
  if (diagnostic.fix)
    for (const TextEdit& edit : diagnostic.fix->edits) end = std::max(end, edit.range.end);
  return text.starts_with(std::string_view(source->text).substr(0, end));
}

void addProblems(Problems& problems, const Diagnostics& diagnostics, const SharedDocument& source) {
  for (const Diagnostic& diagnostic : diagnostics) {
    const auto same = [&](const Problem& known) {
      // A run tells of a near miss from a sample, in other words than the review.
      const bool areNearMisses = diagnostic.code == "near-miss" && known.diagnostic.code == diagnostic.code;
      return known.diagnostic.range == diagnostic.range &&
             (areNearMisses || known.diagnostic.message == diagnostic.message);
    };
    if (diagnostic.code != kCancelled && std::ranges::none_of(problems, same))
      problems.push_back(placeProblem(diagnostic, source));
  }
}

QString obstacleText(Diagnostic obstacle, std::string_view step) {
  pointAtWindow(obstacle);
  if (obstacle.step.empty() || obstacle.step == step) return wordsOf(obstacle);
  return QCoreApplication::translate("Text", "Waiting for %1: %2")
      .arg(toQt(obstacle.step), wordsOf(obstacle));
}

}  // namespace tenon::ui
