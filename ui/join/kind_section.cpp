// The join's type, and the stages that it makes, in the order they run.
#include "ui/document/join_gestures.hpp"
#include "ui/document/text.hpp"
#include "ui/join/join_form.hpp"
#include "ui/join/venn_button.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

class KindSection : public Section {
  Q_DECLARE_TR_FUNCTIONS(KindSection)

 public:
  explicit KindSection(const FormContext& context)
      : Section(context, "type", {}), stages_(makeParagraph({})) {
    auto* row = makeRow(nullptr, 8);
    for (const JoinKind kind : {JoinKind::Inner, JoinKind::Left, JoinKind::Right, JoinKind::Outer}) {
      row->addWidget(buttons_.emplace_back(new VennButton(kind)));
      connect(buttons_.back(), &VennButton::clicked, this,
              [this, kind] { note()->showOutcome(gestures().setKind(kind)); });
    }
    controls()->addLayout(row);
    controls()->addSpacing(px(4));
    stages_->setObjectName("inspector.stages");
    controls()->addWidget(stages_);
  }

 private:
  JoinGestures gestures() const { return {context().document, context().step}; }

  static QString sentenceFor(JoinKind kind) {
    switch (kind) {
      case JoinKind::Inner: return tr("%1 inner join %2");
      case JoinKind::Left: return tr("%1 left join %2");
      case JoinKind::Right: return tr("%1 right join %2");
      case JoinKind::Outer: return tr("%1 outer join %2");
    }
    return {};
  }

  QStringList stageLines(const Step& step) const {
    QStringList lines;
    const StepReport* report = context().results.report(step.name);
    if (report == nullptr || !report->join || report->join->stages.size() + 1 != step.inputs.size())
      return lines;
    for (const JoinOutline::Stage& stage : report->join->stages) {
      const QString soFar = lines.isEmpty() ? toQt(step.inputs.front().alias) : tr("the rows so far");
      const QString sentence = sentenceFor(stage.kind).arg(soFar, toQt(step.inputs[stage.input].alias));
      lines.append(tr("Step %1: %2").arg(QString::number(lines.size() + 1), sentence));
    }
    return lines;
  }

  void refreshControls(const Step& step, Problems&) override {
    const auto kind = plainKind(gestures().config(), step.inputs.size());
    for (VennButton* button : buttons_) button->setChecked(button->kind() == kind);
    const QStringList lines = stageLines(step);
    stages_->setText(lines.isEmpty() ? tr("The steps show here once the inputs are linked.")
                                     : lines.join('\n'));
  }

  std::vector<VennButton*> buttons_;
  QLabel* stages_;
};

}  // namespace

Form* makeJoinKindSection(const FormContext& context) { return new KindSection(context); }

}  // namespace tenon::ui
