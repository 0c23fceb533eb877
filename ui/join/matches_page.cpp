#include "ui/join/matches_page.hpp"

#include "ui/join/join_section.hpp"
#include "ui/join/join_widgets.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

MatchesPage::MatchesPage(PipelineDocument& document, LiveResults& results)
    : document_(document),
      results_(results),
      content_(new QWidget),
      hint_(makeParagraph(tr("Select a Join to see which of its rows match, and why others miss."),
                          TextStyle::Body)) {
  named(this, "results.matches", tr("Matches"));
  hint_->setAlignment(Qt::AlignCenter);
  makeColumn(content_, 0, 12)->addWidget(hint_);
  makeColumn(this, 0)->addWidget(makeScroller(content_));
  connect(&document, &PipelineDocument::changed, this, &MatchesPage::refresh);
  connect(&document, &PipelineDocument::selectionChanged, this, &MatchesPage::refresh);
  connect(&results, &LiveResults::reportsChanged, this, &MatchesPage::refresh);
}

void MatchesPage::showEvent(QShowEvent*) { refresh(); }

void MatchesPage::refresh() {
  if (!isVisible()) return;
  const SharedDocument held = document_.snapshot();
  const Step* step = document_.step(document_.currentStep());
  const bool isJoin = step != nullptr && step->type == "Join";
  if (stages_ != nullptr && (!isJoin || step->name != step_)) retire(std::exchange(stages_, nullptr));
  hint_->setVisible(!isJoin);
  if (!isJoin) return;
  if (stages_ == nullptr) {
    step_ = step->name;
    stages_ =
        makeJoinStagesSection({.document = document_, .results = results_, .step = step_}, JoinRoom::Dock);
    content_->layout()->addWidget(stages_);
    stages_->show();
  }
  Problems shownElsewhere;
  stages_->refresh(*step, shownElsewhere);
}

}  // namespace tenon::ui
