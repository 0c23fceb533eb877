// What the JoinAdvisor says of the document, kept up to date in the background: the counts of every Join, and
// the rest for the Join that is the current step.
#pragma once

#include <array>
#include <map>
#include <set>

#include "core/engine/join_advisor.hpp"
#include "core/insight/join_rewrites.hpp"
#include "ui/document/join_fields.hpp"
#include "ui/document/pipeline_document.hpp"
#include "ui/jobs/job_slot.hpp"

namespace tenon::ui {

/// The last answer stays, as stale, while the next is on its way.
template <class Value>
struct Figure {
  std::optional<Value> value;
  std::optional<Diagnostic> obstacle;  ///< Why there is no value, if the engine said.
  bool stale = true;

  static Figure of(Result<Value> answer) {
    if (answer) return {.value = *std::move(answer), .stale = false};
    return {.obstacle = answer.error(), .stale = false};
  }
  const Value& orEmpty() const {
    static const Value kEmpty;
    return value ? *value : kEmpty;
  }
};

struct JoinDetails {
  using Samples = std::map<std::pair<std::size_t, std::string>, std::string>;

  Figure<Samples> samples;  ///< An early value, by input and field.
  Figure<KeySuggestions> suggestions;
  Figure<std::vector<Miss>> misses;
  Figure<std::vector<ExpectationResult>> expectations;
  Figure<RowChanges> changes;  ///< Against the result before the last edit to this Join.
};

class JoinFigures : public QObject {
  Q_OBJECT

 public:
  JoinFigures(PipelineDocument& document, Engine& engine);

  /// These three follow an edit, in this order: at once, after the check, and after the counts.
  void expire(const Request& request);
  void measure(const Analysis& analysis);
  void review();

  const Figure<JoinInsight>& insight(const std::string& join) const;
  /// Of the current step.
  const JoinDetails& details() const { return details_; }
  /// The stages' cardinalities, each once.
  QStringList cardinalities(const std::string& join) const;
  /// Whether the input lacked this column when it was first checked.
  bool isNewColumn(const Step& join, std::size_t input, const std::string& field) const;
  /// The inputs' columns, as of the check of the present text.
  JoinSurroundings surroundings(const Step& join) const;
  std::array<JobSlot*, 3> jobs() { return {&countJob_, &detailJob_, &reviewJob_}; }

  void showPart(const JoinPart& part, const QString& chip) { Q_EMIT partRequested({.part = part}, chip); }

  /// Each is one undo step, and is refused while the Join's figures are stale. This one selects the last new
  /// step.
  Outcome addSteps(const std::string& join, const QString& title,
                   const std::function<Result<AddedSteps>(const CheckedJoin&)>& steps);
  Outcome rewrite(const std::string& join, const QString& title,
                  const std::function<void(const CheckedJoin&, Draft&)>& change);

 Q_SIGNALS:
  void changed();
  void suggested();
  void reviewed(const tenon::Diagnostics& diagnostics, const tenon::SharedDocument& source);
  /// Someone wants to see these rows of the current step.
  void partRequested(const tenon::RowView& view, const QString& chip);

 private:
  void forget();
  void followSelection();
  void noteColumns(const Step& join);
  void startDetails();
  void findDetails(const Job& job, const Request& request, StepId join, const std::optional<Request>& before,
                   bool isReady);
  template <class Value>
  void deliver(const Job& job, Figure<Value> JoinDetails::* part, Figure<Value> figure);

  PipelineDocument& document_;
  Engine& engine_;
  Request request_;
  std::optional<std::vector<StepReport>> reports_;  ///< Nothing until `request_` has been checked.
  std::map<std::string, Figure<JoinInsight>> insights_;
  std::map<std::pair<std::string, std::string>, std::set<std::string>> firstColumns_;  ///< By Join and alias.
  std::string step_;
  JoinDetails details_;
  std::optional<Request> lastReady_;  ///< The latest in which `step_` gave rows.
  std::optional<Request> before_;     ///< What `changes` compares with.
  bool counted_ = false;
  JobSlot countJob_;
  JobSlot detailJob_;
  JobSlot reviewJob_;
};

}  // namespace tenon::ui
