#include "ui/jobs/join_figures.hpp"

#include <algorithm>

#include "core/transforms/outputs.hpp"
#include "ui/document/output_ports.hpp"
#include "ui/document/text.hpp"
#include "ui/jobs/output_schema.hpp"

namespace tenon::ui {
namespace {

constexpr std::size_t kSampledRows = 50;

const Step* joinIn(const SharedDocument& document, const std::string& name) {
  const auto id = document ? document->find(name) : std::nullopt;
  return id && document->steps[*id].type == "Join" ? &document->steps[*id] : nullptr;
}

JoinDetails::Samples sampleInputs(Engine& engine, const Request& request, const Step& join) {
  JoinDetails::Samples samples;
  for (std::size_t input = 0; input < join.inputs.size(); ++input) {
    if (!join.inputs[input].step) continue;
    const auto source =
        findRows(*request.document, OutputPort::of(*request.document, join.inputs[input]).name());
    if (!source) continue;
    const auto preview = engine.preview(request, *source, kSampledRows);
    for (std::size_t column = 0; preview && column < preview->schema.size(); ++column) {
      std::string& sample = samples[{input, preview->schema[column].name}];
      for (std::size_t row = 0; sample.empty() && row < preview->rows.rowCount; ++row)
        sample = preview->rows.columns[column].display(row).second;
    }
  }
  return samples;
}

}  // namespace

JoinFigures::JoinFigures(PipelineDocument& document, Engine& engine) : document_(document), engine_(engine) {
  connect(&document, &PipelineDocument::replaced, this, &JoinFigures::forget);
  connect(&document, &PipelineDocument::selectionChanged, this, &JoinFigures::followSelection);
}

const Figure<JoinInsight>& JoinFigures::insight(const std::string& join) const {
  static const Figure<JoinInsight> kUnknown;
  const auto found = insights_.find(join);
  return found != insights_.end() ? found->second : kUnknown;
}

QStringList JoinFigures::cardinalities(const std::string& join) const {
  QStringList words;
  for (const StageInsight& stage : insight(join).orEmpty().stages)
    if (stage.joined.matched > 0) words.append(toQt(stage.cardinality()));
  words.removeDuplicates();
  return words;
}

bool JoinFigures::isNewColumn(const Step& join, std::size_t input, const std::string& field) const {
  const auto first = firstColumns_.find({join.name, join.inputs[input].alias});
  return first != firstColumns_.end() && !first->second.contains(field);
}

void JoinFigures::forget() {
  request_ = {};
  reports_.reset();
  insights_.clear();
  firstColumns_.clear();
  step_.clear();
}

void JoinFigures::followSelection() {
  if (std::exchange(step_, document_.currentStep()) == step_) return;
  details_ = {};
  lastReady_ = before_ = std::nullopt;
  startDetails();
  Q_EMIT changed();
}

void JoinFigures::expire(const Request& request) {
  const SharedDocument earlier = std::exchange(request_, request).document;
  reports_.reset();
  counted_ = false;
  for (JobSlot* slot : jobs()) slot->abandon();
  std::erase_if(insights_,
                [&](const auto& entry) { return joinIn(request.document, entry.first) == nullptr; });
  for (auto& [name, insight] : insights_) insight.stale = true;
  followSelection();

  const Step* old = joinIn(earlier, step_);
  const Step* now = joinIn(request.document, step_);
  if (old != nullptr && now != nullptr && !yaml::sameValue(*old->node, *now->node)) before_ = lastReady_;
  // The details name inputs by position, so they would lie about inputs that have moved.
  if (old == nullptr || now == nullptr ||
      !std::ranges::equal(old->inputs, now->inputs, {}, &Input::alias, &Input::alias))
    details_ = {};
  details_.samples.stale = details_.suggestions.stale = details_.misses.stale = true;
  details_.expectations.stale = details_.changes.stale = true;
  Q_EMIT changed();
}

JoinSurroundings JoinFigures::surroundings(const Step& join) const {
  JoinSurroundings known{.inputs = std::vector<const Schema*>(join.inputs.size())};
  for (std::size_t input = 0; reports_ && input < join.inputs.size(); ++input)
    if (const auto& source = join.inputs[input].step)
      known.inputs[input] = outputSchema((*reports_)[*source], join.inputs[input].tag);
  if (const auto id = reports_ ? request_.document->find(join.name) : std::nullopt)
    if (const auto& outline = (*reports_)[*id].join) known.outline = &*outline;
  return known;
}

void JoinFigures::noteColumns(const Step& join) {
  const auto schemas = surroundings(join).inputs;
  for (std::size_t input = 0; input < schemas.size(); ++input) {
    if (schemas[input] == nullptr) continue;
    const auto names = fieldNames(*schemas[input]);
    firstColumns_.try_emplace({join.name, join.inputs[input].alias}, names.begin(), names.end());
  }
}

void JoinFigures::measure(const Analysis& analysis) {
  reports_ = analysis.steps;
  std::vector<StepId> ready;
  for (const StepId id : request_.document->order) {
    const Step& step = request_.document->steps[id];
    if (step.type != "Join") continue;
    noteColumns(step);
    if (analysis.steps[id].state == StepState::Ready)
      ready.insert(step.name == step_ ? ready.begin() : ready.end(), id);
    else
      insights_[step.name] = {.stale = false};
  }
  countJob_.start([this, request = request_, ready](const Job& job) mutable {
    request.stop = job.stop();
    for (const StepId id : ready)
      job.deliver([this, name = request.document->steps[id].name,
                   insight = Figure<JoinInsight>::of(JoinAdvisor(engine_).explain(request, id))] {
        insights_[name] = insight;
        Q_EMIT changed();
      });
    // Only now, so that they find the key frequencies cached.
    job.deliver([this] {
      counted_ = true;
      startDetails();
    });
  });
}

void JoinFigures::review() {
  if (insights_.empty() && !countJob_.isBusy()) return;
  reviewJob_.start([this, request = request_](const Job& job) mutable {
    request.stop = job.stop();
    if (auto diagnostics = JoinAdvisor(engine_).review(request); diagnostics && !diagnostics->empty())
      job.deliver(
          [this, found = *diagnostics, source = request.document] { Q_EMIT reviewed(found, source); });
  });
}

void JoinFigures::startDetails() {
  const auto id = joinIn(request_.document, step_) != nullptr ? request_.document->find(step_) : std::nullopt;
  if (!id || !reports_ || !counted_) return detailJob_.abandon();
  const bool isReady = (*reports_)[*id].state == StepState::Ready;
  if (isReady) lastReady_ = request_;
  detailJob_.start([this, request = request_, id = *id, before = before_, isReady](const Job& job) mutable {
    request.stop = job.stop();
    if (before) before->stop = job.stop();
    findDetails(job, request, id, before, isReady);
  });
}

template <class Value>
void JoinFigures::deliver(const Job& job, Figure<Value> JoinDetails::* part, Figure<Value> figure) {
  job.deliver([this, part, figure = std::move(figure)] {
    details_.*part = figure;
    Q_EMIT changed();
  });
}

void JoinFigures::findDetails(const Job& job, const Request& request, StepId join,
                              const std::optional<Request>& before, bool isReady) {
  const JoinAdvisor advisor(engine_);
  const Step& step = request.document->steps[join];
  const auto ask = [&]<class Value>(Figure<Value> JoinDetails::* part, bool canAsk, const auto& question) {
    if (job.stop().stop_requested()) return;
    deliver(job, part, canAsk ? Figure<Value>::of(question()) : Figure<Value>{.stale = false});
  };
  ask(&JoinDetails::samples, true, [&] { return sampleInputs(engine_, request, step); });
  ask(&JoinDetails::misses, isReady, [&] { return advisor.findMisses(request, join); });
  ask(&JoinDetails::expectations, isReady, [&] { return advisor.checkExpectations(request, join); });
  ask(&JoinDetails::suggestions, step.inputs.size() > 1, [&] { return advisor.suggestKeys(request, join); });
  job.deliver([this] { Q_EMIT suggested(); });
  const auto earlier = before ? before->document->find(step.name) : std::nullopt;
  ask(&JoinDetails::changes, isReady && earlier,
      [&] { return advisor.compare(before.value_or(request), earlier.value_or(join), request, join); });
}

Outcome JoinFigures::addSteps(const std::string& join, const QString& title,
                              const std::function<Result<AddedSteps>(const CheckedJoin&)>& steps) {
  return rewrite(join, title, [&](const CheckedJoin& checked, Draft& draft) {
    const auto added = steps(checked);
    if (!added) throw Failure(added.error());
    draft.apply(added->edits);
    draft.select({added->last});
  });
}

Outcome JoinFigures::rewrite(const std::string& join, const QString& title,
                             const std::function<void(const CheckedJoin&, Draft&)>& change) {
  return document_.edit(title, [&](Draft& draft) {
    if (!reports_ || insight(join).stale || !insight(join).value)
      refuse(tr("Tenon is still counting this Join. Try again when its figures are no longer dimmed."));
    const SharedDocument held = draft.snapshot();
    change({*held, *reports_, draft.id(join)}, draft);
  });
}

}  // namespace tenon::ui
