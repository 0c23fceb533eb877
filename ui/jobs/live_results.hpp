// What the engine says of the document, kept up to date in the background. Results are looked up by step
// name, so that the last ones can stay on show, as stale, while the next are on their way.
#pragma once

#include <QPointer>
#include <map>

#include "core/engine/engine.hpp"
#include "ui/document/output_ports.hpp"
#include "ui/document/pipeline_document.hpp"
#include "ui/jobs/beam_review.hpp"
#include "ui/jobs/data_watcher.hpp"
#include "ui/jobs/job_slot.hpp"
#include "ui/jobs/join_starter.hpp"
#include "ui/jobs/pending_request.hpp"
#include "ui/jobs/problem.hpp"

namespace tenon::ui {

struct StepPreview {
  /// As `LiveResults::rowCount` takes it.
  std::string name() const { return OutputPort{step, tag}.name(); }

  std::string step;                     ///< Empty when nothing is selected.
  RowView view;                         ///< Plain again whenever another step is selected.
  std::shared_ptr<const Preview> rows;  ///< The first of the view, as the step last gave them.
  std::optional<Diagnostic> obstacle;   ///< Why it gives none now.
  bool stale = false;
  std::string tag = {};                    ///< Which of the step's outputs; empty for the main one.
  std::vector<std::string> rawLines = {};  ///< The first of a text reader's file, even if it gives no rows.
};

/// Nothing for a step that takes no part.
std::optional<std::uint64_t> rowsIn(const RunFigures& figures, std::optional<StepId> step);

class LiveResults : public QObject {
  Q_OBJECT

 public:
  static constexpr std::size_t kPreviewRows = 1000;
  static constexpr std::size_t kRawLines = 100;

  explicit LiveResults(PipelineDocument& document);

  Engine& engine() { return engine_; }
  JoinFigures& joins() { return joins_; }
  const JoinFigures& joins() const { return joins_; }
  BeamReview& beam() { return beam_; }
  const JoinStarter& joinStarter() const { return joinStarter_; }
  /// What the results are, or will be, of. It changes with `restarted`.
  const Request& request() const { return request_; }
  /// For a job of its own on the text as it is now.
  PendingRequest pendingRequest() const;
  CodeTrust& trust() { return trust_; }
  /// Empty for Tenon's own. It counts from the next `refresh`.
  void setPython(std::filesystem::path program) { python_ = std::move(program); }

  /// Null until the step has been checked. These pointers last until the next `reportsChanged`.
  const StepReport* report(std::string_view step) const;
  /// What a reader worked out for one of its options; null if nothing.
  const Finding* finding(std::string_view step, std::string_view option) const;
  /// The columns that reach an input of a step, or null if they are unknown.
  const Schema* inputSchema(std::string_view step, std::size_t slot = 0) const;
  /// Of a step, or of one of its outputs as `Name.tag`.
  std::optional<std::uint64_t> rowCount(const std::string& step) const;
  /// The rows that a step has given so far in the count that is going on.
  std::optional<std::uint64_t> liveRows(const std::string& step) const;
  bool isCounting() const { return analysisJob_.isBusy(); }
  const Problems& problems() const { return problems_; }
  Problems problemsOf(std::string_view step) const;
  /// With an empty `step`, whether the pipeline has one anywhere.
  bool hasProblem(std::string_view step, std::string_view code) const;
  /// The steps, this one or before it, whose rows come from a stand-in file.
  const QStringList& standInsBehind(std::string_view step) const;
  /// Of the current step.
  const StepPreview& preview() const { return preview_; }
  /// Of the whole view that the preview is the start of, once that is known.
  std::optional<std::uint64_t> viewRowCount() const;
  void setView(const RowView& view);
  /// Previews another output of the current step.
  void showOutput(const std::string& tag);
  /// The tags of those that the current step has, with "" for its main one.
  std::vector<std::string> previewableOutputs() const;
  /// What the engine calls the previewed rows in `request`.
  std::optional<StepId> previewId() const;
  /// The selection, with the previewed output in place of the current step.
  StepNames selectedOutputs() const;

  bool isBusy() const;
  /// Makes a page's own work count towards `isBusy`.
  void track(JobSlot& job);

  /// Works everything out again; the engine notices data files that have changed.
  void refresh();
  /// Shows what a run found, until the next edit.
  void addRunProblems(const Diagnostics& diagnostics, const SharedDocument& source);
  Outcome applyFix(const Problem& problem);

 Q_SIGNALS:
  /// The pipeline or its data changed, so all figures are stale.
  void restarted();
  void viewChanged();
  /// Reports, counts or problems.
  void reportsChanged();
  void figuresChanged();
  void previewChanged();
  void busyChanged();
  void progressed(int percent);

 private:
  void forget();
  void followEdit();
  void restart(const Request& request);
  void analyse(const Job& job, Request request);
  void landAnalysis(const SharedDocument& source, const Result<Analysis>& analysis);
  void landCounts(const SharedDocument& source, const Result<RowCounts>& counts);
  void startPreview();
  void readRawLines(const Job& job, Request request, StepId step);
  void readPreview(const Job& job, Request request, StepId step, const RowView& view);
  void landPreview(const Result<std::shared_ptr<const Preview>>& rows);
  void gatherProblems();
  void traceStandIns(const Document& document, const Diagnostics& diagnostics);

  PipelineDocument& document_;
  CodeTrust trust_{document_};
  bool isExpanding_ = false;  ///< `request_` is not yet one that the engine can take.
  std::filesystem::path python_;
  Request request_;  ///< What the jobs are working on.
  std::map<std::string, StepReport, std::less<>> reports_;
  std::map<std::string, std::uint64_t> counts_;
  std::map<std::string, QStringList, std::less<>> standIns_;
  RunFigures liveFigures_;
  Problems checkProblems_;
  Problems dataProblems_;
  Problems problems_;
  StepPreview preview_;
  std::optional<std::uint64_t> viewRowCount_;
  DataWatcher watcher_;
  std::vector<QPointer<JobSlot>> jobs_;
  Engine engine_;
  JoinFigures joins_{document_, engine_};
  JoinStarter joinStarter_{document_, joins_};
  BeamReview beam_{document_, engine_, [this] { return pendingRequest(); }};
  JobSlot analysisJob_;
  JobSlot previewJob_;
};

}  // namespace tenon::ui
