#include "ui/canvas/node_face.hpp"

#include <QRegularExpression>
#include <algorithm>

#include "core/python/code_piece.hpp"
#include "core/transforms/beam_catalogue.hpp"
#include "core/transforms/stand_ins.hpp"
#include "ui/document/graph_gestures.hpp"
#include "ui/document/text.hpp"
#include "ui/jobs/step_prompts.hpp"

namespace tenon::ui {
namespace {

std::vector<NodeFace::Port> portsOf(const Step& step) {
  const Arity arity = arityOf(step);
  std::vector<NodeFace::Port> ports;
  ports.reserve(step.inputs.size() + 1);
  for (std::size_t slot = 0; slot < step.inputs.size(); ++slot)
    ports.push_back(
        {slot, arity == Arity::Named ? inputLetter(slot) : "", step.inputs[slot].step.has_value()});
  if (arity == Arity::Many || arity == Arity::Named || (arity == Arity::One && ports.empty()))
    ports.emplace_back();
  return ports;
}

void showProgress(NodeFace& face, const Step& step, const LiveResults& results,
                  const NodeProgress& progress) {
  const StepReport* report = results.report(step.name);
  const StepState state = report != nullptr ? report->state : StepState::Ready;
  if (state == StepState::Ready) face.percent = progress.percent();
  if (state == StepState::Waiting) {
    face.status = NodeFace::tr("Waiting for %1").arg(toQt(report->waitingFor));
    face.badge = "clock";
  } else if (state == StepState::BeamOnly) {
    face.status = results.hasProblem(step.name, kUntrusted) ? NodeFace::tr("Waiting for your trust")
                                                            : NodeFace::tr("Runs on Beam only");
  } else if (const auto live = progress.rowsSoFar(step.name)) {
    face.status = NodeFace::tr("%1 so far").arg(rowsText(*live));
    face.statusRole = Role::Text;
  } else if (const auto rows = results.rowCount(step.name)) {
    face.status = results.standInsBehind(step.name).isEmpty()
                      ? rowsText(*rows)
                      : NodeFace::tr("%1, from a stand-in").arg(rowsText(*rows));
    face.statusRole = Role::Text;
    face.stale = results.isCounting();
    face.badge = face.stale ? "" : "check";
    face.badgeRole = Role::Matched;
  } else {
    face.status = results.isCounting() ? NodeFace::tr("Counting…") : NodeFace::tr("Not counted");
  }
}

void showProblems(NodeFace& face, const Problems& problems) {
  if (problems.empty()) return;
  QStringList lines;
  for (const Problem& problem : problems) lines.append(wordsOf(problem.diagnostic));
  face.problems = lines.join('\n');
  face.badge = "warning";
  face.badgeRole = Role::Warning;
  auto error =
      std::ranges::find_if(problems, [](const Problem& one) { return one.isError() && !isPrompt(one); });
  if (error == problems.end()) error = std::ranges::find_if(problems, &Problem::isError);
  if (error == problems.end()) return;
  face.status = toQt(error->diagnostic.message);
  face.stale = false;
  face.blocked = true;
  face.percent.reset();
  face.badge = isPrompt(*error) ? "pencil" : "error";
  face.statusRole = face.badgeRole = isPrompt(*error) ? Role::Accent : Role::Error;
}

}  // namespace

NodeFace NodeFace::of(const Step& step, std::vector<Output> outputs, const LiveResults& results,
                      const NodeProgress& progress) {
  NodeFace face{.type = step.type,
                .inputs = portsOf(step),
                .outputs = std::move(outputs),
                .hasOutput = ui::hasOutput(step)};
  for (Output& output : face.outputs) {
    const std::string name = OutputPort{step.name, output.tag}.name();
    output.rows = results.rowCount(name);
    output.previewed = results.preview().name() == name;
  }
  const StepReport* report = results.report(step.name);
  const TransformSpec* spec = describeType(step.type);
  face.summary = toQt(report != nullptr && !report->summary.empty() ? report->summary
                      : spec != nullptr                             ? spec->title
                                                                    : step.type)
                     .simplified();
  if (const QStringList ratios = results.joins().cardinalities(step.name); !ratios.isEmpty())
    face.summary = face.summary.remove(QRegularExpression(" join$")) + ", " + ratios.join(", ");
  if (results.hasProblem(step.name, kStandIn)) face.summary = tr("Runs on Beam only");
  showProgress(face, step, results, progress);
  showProblems(face, withPrompts(results.problemsOf(step.name)));
  return face;
}

QString NodeFace::description() const {
  QStringList lines{summary, blocked ? QString() : status, problems};
  for (const Output& output : outputs)
    lines.append(output.rows ? tr("Output %1: %2").arg(toQt(output.tag), rowsText(*output.rows))
                             : tr("Output %1").arg(toQt(output.tag)));
  lines.removeAll(QString());
  return lines.join('\n');
}

}  // namespace tenon::ui
