#include "ui/jobs/step_prompts.hpp"

#include <QCoreApplication>
#include <algorithm>

#include "core/transforms/beam_catalogue.hpp"
#include "core/transforms/spec.hpp"
#include "ui/document/spec_text.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

constexpr std::string_view kPromptCode = "prompt";

class StepPrompts {
  Q_DECLARE_TR_FUNCTIONS(StepPrompts)

 public:
  static QString forProblem(const Step& step, const TransformSpec& spec, const Problem& problem) {
    if (problem.diagnostic.code == "missing-input") return forInput(spec);
    if (problem.diagnostic.code == "missing-option" ||
        (problem.diagnostic.code == "no-fields" && step.type == "Explode"))
      return forOption(spec, problem);
    if (problem.diagnostic.code == "unconnected-input") return forLink(step, problem);
    return isAboutBlankEntry(step, problem) ? tr("Type an expression.") : QString();
  }

 private:
  static bool isAboutBlankEntry(const Step& step, const Problem& problem) {
    const yaml::Node* option = step.config->find(problem.option);
    if (option == nullptr || !problem.entry || *problem.entry >= option->entries.size()) return false;
    const yaml::Node& value = option->entries[*problem.entry].value;
    return step.type == "MapToFields" && value.kind == yaml::Kind::Text && value.text.empty();
  }

  static QString forInput(const TransformSpec& spec) {
    return spec.arity == Arity::Named ? tr("Choose two or more steps to join.")
                                      : tr("Choose the step to read from.");
  }

  static QString forLink(const Step& step, const Problem& problem) {
    const auto input = std::ranges::find(step.inputs, problem.diagnostic.range, &Input::aliasRange);
    return input != step.inputs.end() ? tr("Choose the columns that link %1.").arg(toQt(input->alias))
                                      : QString();
  }

  static QString forOption(const TransformSpec& spec, const Problem& problem) {
    const auto param = std::ranges::find(spec.params, problem.option, &ParamSpec::key);
    if (param == spec.params.end()) return {};
    if (param->key == "equalities") return tr("Choose the columns that must match.");
    switch (param->kind) {
      case ParamKind::InputPath: return tr("Choose the file to read.");
      case ParamKind::OutputPath: return tr("Name the file to write.");
      case ParamKind::Expression: return tr("Type a condition.");
      case ParamKind::Columns: return tr("Choose a column.");
      case ParamKind::Expressions: return tr("Add a field.");
      case ParamKind::Aggregations: return problem.entry ? tr("Choose a function.") : tr("Add a total.");
      default: return tr("Fill in '%1'.").arg(specText(param->title));
    }
  }
};

/// There are no columns to match until a Join has its second input.
bool asksForKeysTooSoon(const Problem& problem) {
  if (!isPrompt(problem) || problem.option != "equalities") return false;
  const auto id = problem.source->find(problem.diagnostic.step);
  return id && problem.source->steps[*id].inputs.size() < 2;
}

}  // namespace

Problems withPrompts(Problems problems) {
  for (Problem& problem : problems) {
    const auto id = problem.source->find(problem.diagnostic.step);
    if (!id) continue;
    const Step& step = problem.source->steps[*id];
    const TransformSpec* spec = describeType(step.type);
    if (spec == nullptr) continue;
    const QString prompt = StepPrompts::forProblem(step, *spec, problem);
    if (prompt.isEmpty()) continue;
    if (problem.diagnostic.code == "missing-input") problem.option = "input";
    if (problem.diagnostic.code == "unconnected-input") problem.option = "equalities";
    problem.diagnostic = {
        .code = std::string(kPromptCode), .message = prompt.toStdString(), .step = step.name};
  }
  std::erase_if(problems, asksForKeysTooSoon);
  return problems;
}

bool isPrompt(const Problem& problem) { return problem.diagnostic.code == kPromptCode; }

}  // namespace tenon::ui
