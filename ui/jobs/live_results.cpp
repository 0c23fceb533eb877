#include "ui/jobs/live_results.hpp"

#include <algorithm>

#include "core/pipeline/expansion.hpp"
#include "core/pipeline/yaml_providers.hpp"
#include "core/transforms/outputs.hpp"
#include "core/transforms/stand_ins.hpp"
#include "core/yaml/template_tags.hpp"
#include "ui/document/data_files.hpp"
#include "ui/document/text.hpp"
#include "ui/jobs/memory_setting.hpp"
#include "ui/jobs/output_schema.hpp"

namespace tenon::ui {
namespace {

/// The text on either side of the layout, provided that comes after the steps and so cannot shift their
/// ranges.
std::optional<std::pair<std::string_view, std::string_view>> aroundLayout(const Document& document) {
  const yaml::Node* pipeline = document.root.find("pipeline");
  const yaml::Node* ours = document.root.find(kEditorKey);
  const yaml::Node* layout = ours != nullptr ? ours->find("layout") : nullptr;
  if (pipeline == nullptr || layout == nullptr || layout->range.begin < pipeline->range.end)
    return std::nullopt;
  const std::string_view text = document.text;
  return std::pair(text.substr(0, layout->range.begin), text.substr(layout->range.end));
}

bool sameButForLayout(const Document& a, const Document& b) {
  const auto around = aroundLayout(a);
  return a.text == b.text || (around && around == aroundLayout(b));
}

bool showsEveryRow(RowView view) {
  view.sortField.reset();
  view.descending = false;
  return view == RowView{};
}

/// While a template cannot be rendered, its steps fail on their tags, which is only a symptom.
Diagnostic causeOf(const Diagnostic& obstacle, const Document& document) {
  const auto cause = std::ranges::find(document.diagnostics, Severity::Error, &Diagnostic::severity);
  return cause != document.diagnostics.end() && asWritten(document, {obstacle}).empty() ? *cause : obstacle;
}

}  // namespace

std::optional<std::uint64_t> rowsIn(const RunFigures& figures, std::optional<StepId> step) {
  if (!step || *step >= figures.size()) return std::nullopt;
  return figures[*step].transform([](const StepFigures& own) { return own.rows; });
}

LiveResults::LiveResults(PipelineDocument& document) : document_(document) {
  connect(&document, &PipelineDocument::replaced, this, &LiveResults::forget);
  connect(&document, &PipelineDocument::changed, this, &LiveResults::followEdit);
  connect(&document, &PipelineDocument::selectionChanged, this, [this] {
    if (document_.currentStep() != preview_.step) startPreview();
  });
  connect(&analysisJob_, &JobSlot::busyChanged, this, &LiveResults::reportsChanged);
  connect(&watcher_, &DataWatcher::changed, this, &LiveResults::refresh);
  connect(&trust_, &CodeTrust::granted, this, [this] {
    // The next check calls the code, so it may be long in coming.
    std::erase_if(reports_, [this](const auto& entry) { return hasProblem(entry.first, kUntrusted); });
    std::erase_if(checkProblems_, [](const Problem& each) { return each.diagnostic.code == kUntrusted; });
    if (preview_.obstacle && preview_.obstacle->code == kUntrusted) preview_.obstacle.reset();
    gatherProblems();
    refresh();
  });
  track(analysisJob_);
  track(previewJob_);
  for (JobSlot* job : joins_.jobs()) track(*job);
  for (JobSlot* job : beam_.jobs()) track(*job);
  connect(&joins_, &JoinFigures::changed, this, &LiveResults::reportsChanged);
  connect(&joins_, &JoinFigures::reviewed, this, &LiveResults::addRunProblems);
  refresh();
}

void LiveResults::track(JobSlot& job) {
  jobs_.emplace_back(&job);
  connect(&job, &JobSlot::busyChanged, this, &LiveResults::busyChanged);
}

bool LiveResults::isBusy() const {
  return std::ranges::any_of(jobs_, [](const JobSlot* job) { return job != nullptr && job->isBusy(); });
}

std::optional<std::uint64_t> LiveResults::viewRowCount() const {
  if (!preview_.rows || preview_.stale) return std::nullopt;
  if (!preview_.rows->truncated) return preview_.rows->rows.rowCount;
  if (!showsEveryRow(preview_.view)) return viewRowCount_;
  return isCounting() ? std::nullopt : rowCount(preview_.name());
}

void LiveResults::setView(const RowView& view) {
  if (view == preview_.view) return;
  preview_.view = view;
  Q_EMIT viewChanged();
  startPreview();
}

std::vector<std::string> LiveResults::previewableOutputs() const {
  std::vector<std::string> tags;
  const auto id = document_.graph().find(document_.currentStep());
  if (!id) return {""};
  const auto outputs = taggedOutputs(document_.graph());
  if (hasMainOutput(document_.graph().steps[*id]) || outputs[*id].empty()) tags.emplace_back();
  for (const TaggedOutput& output : outputs[*id]) tags.push_back(output.tag);
  return tags;
}

StepNames LiveResults::selectedOutputs() const {
  StepNames names = document_.selection();
  std::ranges::replace(names, preview_.step, preview_.name());
  return names;
}

void LiveResults::showOutput(const std::string& tag) {
  if (tag == preview_.tag) return;
  preview_ = {.step = preview_.step, .tag = tag};
  Q_EMIT viewChanged();
  startPreview();
}

std::optional<StepId> LiveResults::previewId() const {
  if (isExpanding_) return std::nullopt;
  const auto id = shownDocument(request_.document)->find(preview_.step);
  if (!id || preview_.tag.empty()) return id;
  return findRows(*request_.document, OutputPort{request_.document->steps[*id].name, preview_.tag}.name());
}

const StepReport* LiveResults::report(std::string_view step) const {
  const auto found = reports_.find(step);
  return found != reports_.end() ? &found->second : nullptr;
}

const Finding* LiveResults::finding(std::string_view step, std::string_view option) const {
  const StepReport* own = report(step);
  if (own == nullptr) return nullptr;
  const auto found = std::ranges::find(own->findings, option, &Finding::option);
  return found != own->findings.end() ? &*found : nullptr;
}

const Schema* LiveResults::inputSchema(std::string_view step, std::size_t slot) const {
  const Step* reader = document_.step(step);
  if (reader == nullptr || slot >= reader->inputs.size()) return nullptr;
  const auto& input = reader->inputs[slot].step;
  const StepReport* source = input ? report(document_.graph().steps[*input].name) : nullptr;
  return source != nullptr ? outputSchema(*source, reader->inputs[slot].tag) : nullptr;
}

std::optional<std::uint64_t> LiveResults::rowCount(const std::string& step) const {
  const auto found = counts_.find(step);
  return found != counts_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<std::uint64_t> LiveResults::liveRows(const std::string& step) const {
  return isCounting() && request_.document
             ? rowsIn(liveFigures_, shownDocument(request_.document)->find(step))
             : std::nullopt;
}

Problems LiveResults::problemsOf(std::string_view step) const {
  Problems own;
  for (const Problem& problem : problems_)
    if (problem.diagnostic.step == step) own.push_back(problem);
  return own;
}

bool LiveResults::hasProblem(std::string_view step, std::string_view code) const {
  return std::ranges::any_of(problems_, [&](const Problem& problem) {
    return problem.diagnostic.code == code && (step.empty() || problem.diagnostic.step == step);
  });
}

const QStringList& LiveResults::standInsBehind(std::string_view step) const {
  static const QStringList kNone;
  const auto found = standIns_.find(step);
  return found != standIns_.end() ? found->second : kNone;
}

void LiveResults::traceStandIns(const Document& document, const Diagnostics& diagnostics) {
  standIns_.clear();
  for (const StepId id : document.order) {
    const Step& step = document.steps[id];
    QStringList behind;
    for (const Input& input : step.inputs)
      if (input.step) behind += standInsBehind(document.steps[*input.step].name);
    if (usesStandIn(diagnostics, step.name)) behind = {toQt(step.name)};
    behind.removeDuplicates();
    if (!behind.isEmpty()) standIns_.emplace(step.name, behind);
  }
}

void LiveResults::forget() {
  request_ = {};
  reports_.clear();
  counts_.clear();
  checkProblems_.clear();
  standIns_.clear();
  problems_.clear();
  preview_ = {};
  beam_.forget();
  Q_EMIT viewChanged();
}

void LiveResults::followEdit() {
  // What stands after the layout shifts when a node moves.
  const auto hasShifted = [this](const Problem& problem) {
    return !problem.isInPlaceIn(document_.graph().text);
  };
  if (!request_.document || request_.folder != document_.folder() ||
      !sameButForLayout(*request_.document, document_.graph()) || std::ranges::any_of(problems_, hasShifted))
    refresh();
}

PendingRequest LiveResults::pendingRequest() const {
  return {{.document = document_.written(),
           .folder = document_.folder(),
           .memory = memorySetting(),
           .python = {.program = python_}},
          trust_.clearance()};
}

void LiveResults::refresh() {
  const PendingRequest pending = pendingRequest();
  const Document& written = *pending.written.document;
  isExpanding_ = !yaml::templateTags(written.text).empty() || hasYamlProviders(written.root);
  if (!isExpanding_) return restart(pending.resolve({}));
  restart(pending.written);
  analysisJob_.start([this, pending](const Job& job) {
    Request request = pending.resolve(job.stop());
    request.stop = {};
    job.deliver([this, request] {
      isExpanding_ = false;
      restart(request);
      document_.showRendered(isReadOnly(*request.document) ? request.document : document_.written());
    });
  });
}

void LiveResults::restart(const Request& request) {
  request_ = request;
  dataProblems_.clear();
  liveFigures_.clear();
  if (!isExpanding_) analysisJob_.start([this, request](const Job& job) { analyse(job, request); });
  joins_.expire(request_);
  beam_.stop();
  startPreview();
  Q_EMIT restarted();
}

void LiveResults::analyse(const Job& job, Request request) {
  const SharedDocument source = shownDocument(request.document);
  request.stop = job.stop();
  request.onProgress = job.progressTo([this](int percent) { Q_EMIT progressed(percent); });
  for (const bool provisional : {true, false}) {
    request.provisional = provisional;
    const auto analysis = engine_.check(request);
    job.deliver([this, source, analysis] { landAnalysis(source, analysis); });
    if (!analysis) return;
    if (!analysis->provisional) break;
  }
  request.provisional = false;
  request.onFigures = [this, job](const RunFigures& figures) {
    job.deliver([this, figures] {
      liveFigures_ = figures;
      Q_EMIT figuresChanged();
    });
  };
  job.deliver([this, source, counts = engine_.countRows(request)] { landCounts(source, counts); });
}

void LiveResults::landAnalysis(const SharedDocument& source, const Result<Analysis>& analysis) {
  if (analysis) trust_.learn(request_, analysis->steps, analysis->diagnostics);
  // The last code that was not cleared may have turned out to be native.
  if (analysis && !request_.trusted &&
      std::ranges::contains(analysis->diagnostics, kUntrusted, &Diagnostic::code)) {
    Request again = request_;
    trust_.clearance().applyTo(again);
    if (again.trusted) return refresh();
  }
  reports_.clear();
  for (StepId id = 0; analysis && id < source->steps.size(); ++id)
    reports_.emplace(source->steps[id].name, analysis->steps[id]);
  QStringList dataFiles;
  std::vector<InputFiles> patterns;
  for (const auto& [name, report] : reports_) {
    if (!report.inputFile.empty()) dataFiles.append(pathToQt(report.inputFile));
    for (const auto& file : report.inputs.files) dataFiles.append(pathToQt(file));
    if (!report.inputs.folders.empty()) patterns.push_back(report.inputs);
  }
  for (const CodePiece& piece : request_.trustedCode.value_or(std::vector<CodePiece>()))
    if (!piece.file.empty()) dataFiles.append(pathToQt(piece.file));
  if (const auto& expansion = request_.document->expansion)
    for (const auto& file : expansion->includedFiles) dataFiles.append(pathToQt(file));
  watcher_.watch(dataFiles, patterns);
  traceStandIns(*source, analysis ? analysis->diagnostics : Diagnostics());
  checkProblems_.clear();
  addProblems(checkProblems_,
              asWritten(*request_.document, analysis ? analysis->diagnostics : Diagnostics{analysis.error()}),
              source);
  if (analysis && !analysis->provisional) joins_.measure(*analysis);
  gatherProblems();
}

void LiveResults::landCounts(const SharedDocument& source, const Result<RowCounts>& counts) {
  counts_.clear();
  for (StepId id = 0; counts && id < source->steps.size(); ++id)
    if (const auto& rows = counts->rows[id]) counts_.emplace(source->steps[id].name, *rows);
  for (const auto& [name, report] : reports_)
    for (const TaggedOutput& output : report.outputs)
      if (counts && counts->taggedRows.contains(output.id))
        counts_.emplace(OutputPort{name, output.tag}.name(), counts->taggedRows.at(output.id));
  addRunProblems(counts ? counts->diagnostics : Diagnostics{counts.error()}, request_.document);
  joins_.review();
  beam_.start(request_);
}

void LiveResults::addRunProblems(const Diagnostics& diagnostics, const SharedDocument& source) {
  if (!sameButForLayout(*source, *request_.document)) return;
  addProblems(dataProblems_, asWritten(*source, diagnostics), shownDocument(source));
  gatherProblems();
}

void LiveResults::startPreview() {
  const std::string step = document_.currentStep();
  const auto tags = previewableOutputs();
  if (step != preview_.step || !std::ranges::contains(tags, preview_.tag)) {
    preview_ = {.step = step, .tag = tags.front()};
    Q_EMIT viewChanged();
  }
  const auto id = previewId();
  preview_.stale = id || (isExpanding_ && !step.empty());
  viewRowCount_.reset();
  Q_EMIT previewChanged();
  if (!id) return previewJob_.abandon();
  previewJob_.start([this, request = request_, id = *id, view = preview_.view](const Job& job) {
    readRawLines(job, request, id);
    readPreview(job, request, id, view);
  });
}

void LiveResults::readRawLines(const Job& job, Request request, StepId step) {
  if (step >= request.document->steps.size()) return;
  const TransformSpec* spec = findSpec(request.document->steps[step].type);
  if (spec == nullptr || !readsText(*spec)) return;
  request.stop = job.stop();
  job.deliver(
      [this, lines = engine_.rawLines(request, step, kRawLines).value_or(std::vector<std::string>())] {
        preview_.rawLines = lines;
        Q_EMIT previewChanged();
      });
}

void LiveResults::readPreview(const Job& job, Request request, StepId step, const RowView& view) {
  request.stop = job.stop();
  bool truncated = false;
  for (const bool provisional : {true, false}) {
    request.provisional = provisional;
    const auto rows = engine_.preview(request, step, kPreviewRows, 0, view).transform([](Preview&& preview) {
      return std::make_shared<const Preview>(std::move(preview));
    });
    job.deliver([this, rows] { landPreview(rows); });
    truncated = rows && (*rows)->truncated;
    // An error under guessed types may not hold under the real ones.
    if (rows && !(*rows)->provisional) break;
  }
  if (!truncated || showsEveryRow(view)) return;
  request.provisional = false;
  if (const auto count = engine_.countRows(request, step, view))
    job.deliver([this, count = *count] {
      viewRowCount_ = count;
      Q_EMIT previewChanged();
    });
}

void LiveResults::landPreview(const Result<std::shared_ptr<const Preview>>& rows) {
  preview_.stale = !rows;
  preview_.obstacle = rows ? std::nullopt : std::optional(causeOf(rows.error(), *request_.document));
  if (rows) preview_.rows = *rows;
  Q_EMIT previewChanged();
  if (rows && !(*rows)->provisional && !(*rows)->diagnostics.empty())
    addRunProblems((*rows)->diagnostics, request_.document);
}

void LiveResults::gatherProblems() {
  problems_ = checkProblems_;
  for (const Problem& problem : dataProblems_) addProblems(problems_, {problem.diagnostic}, problem.source);
  Q_EMIT reportsChanged();
}

Outcome LiveResults::applyFix(const Problem& problem) {
  const std::optional<Fix> fix = problem.diagnostic.fix;
  if (!fix) return {};
  return document_.edit(toQt(fix->title), [&](Draft& draft) {
    if (!sameButForLayout(*problem.source, draft.document()) || !problem.isInPlaceIn(draft.document().text))
      refuse(tr("The pipeline has changed since that problem was found."));
    draft.apply(fix->edits);
  });
}

}  // namespace tenon::ui
