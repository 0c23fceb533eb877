// Where Beam would give other rows than the previews show, worked out after everything else.
#pragma once

#include "core/engine/beam_advisor.hpp"
#include "ui/document/pipeline_document.hpp"
#include "ui/jobs/job_slot.hpp"
#include "ui/jobs/pending_request.hpp"
#include "ui/jobs/problem.hpp"

namespace tenon::ui {

/// A Difference. One that is an error stops an export, but no preview and no run on Tenon.
struct BeamRemark {
  Problem problem;
  bool showsInData = false;
  QString fixTitle;  ///< Empty if there is no fix.
};

class BeamReview : public QObject {
  Q_OBJECT

 public:
  BeamReview(PipelineDocument& document, Engine& engine, std::function<PendingRequest()> now)
      : document_(document), engine_(engine), now_(std::move(now)) {}

  /// Errors come first, then those that show in the data. They stay until the next review lands.
  const std::vector<BeamRemark>& remarks() const { return remarks_; }
  std::array<JobSlot*, 2> jobs() { return {&reviewJob_, &fixJob_}; }

  void start(Request request);
  void stop() { reviewJob_.abandon(); }
  void forget();
  void setWithoutJava(bool withoutJava) { withoutJava_ = withoutJava; }

  /// One undo step, made for the text as it is now, and dropped if that changes meanwhile.
  void fix(const BeamRemark& remark);

 Q_SIGNALS:
  void changed();

 private:
  void land(const std::vector<Difference>& differences, const SharedDocument& source);

  PipelineDocument& document_;
  Engine& engine_;
  std::function<PendingRequest()> now_;
  bool withoutJava_ = false;
  std::vector<BeamRemark> remarks_;
  JobSlot reviewJob_;
  JobSlot fixJob_;
};

}  // namespace tenon::ui
