// Each stage of a Join in the order they run: what matches, what does not, and what to do about it.
#include "ui/document/text.hpp"
#include "ui/join/advice_box.hpp"
#include "ui/join/join_section.hpp"
#include "ui/join/join_words.hpp"
#include "ui/join/side_view.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

class StagesSection : public JoinSection {
  Q_DECLARE_TR_FUNCTIONS(StagesSection)

 public:
  StagesSection(const FormContext& context, JoinRoom room)
      : JoinSection(context, room == JoinRoom::Dock ? "dockStage" : "stage", {}),
        room_(room),
        rows_(new RowList<Row>([this](std::size_t index) { return makeStageRow(index); })),
        status_(makeParagraph({})) {
    status_->setObjectName(controlName("status"));
    rows_->layout()->setSpacing(px(room == JoinRoom::Dock ? 16 : 8));
    controls()->addWidget(rows_);
    controls()->addWidget(status_);
    connect(&context.results, &LiveResults::viewChanged, this, &StagesSection::markPart);
  }

 private:
  struct AdviceRow {
    AdviceBox* widget;
  };
  struct Row {
    QWidget* widget;
    LineLabel* title;
    Tag* cardinality;
    Tag* complete;
    LineLabel* rows;
    std::array<SideView*, 2> sides;  ///< The rows so far, then the added input.
    QPushButton* use;
    RowList<AdviceRow>* advice;
    QLabel* heaviest;
  };

  Row makeStageRow(std::size_t index) {
    const QString name = controlName(QString::number(index));
    const bool compact = room_ == JoinRoom::Narrow;
    const Row row{new QWidget,
                  new LineLabel(compact ? TextStyle::SmallStrong : TextStyle::Strong),
                  new Tag,
                  new Tag,
                  new LineLabel(TextStyle::Small, Role::Muted),
                  {new SideView(name + ".joined", compact), new SideView(name + ".added", compact)},
                  makeSmallButton(tr("Use these rows"), name + ".use"),
                  new RowList<AdviceRow>([this](std::size_t) {
                    return AdviceRow{new AdviceBox(*note(), room_ == JoinRoom::Narrow)};
                  }),
                  makeParagraph({})};
    row.title->setObjectName(name);
    row.cardinality->setObjectName(name + ".cardinality");
    row.complete->setObjectName(name + ".complete");
    row.heaviest->setObjectName(name + ".heaviest");
    row.use->setToolTip(tr("Adds steps that give just the rows that you chose."));
    layOut(row);
    for (const bool ofAdded : {false, true})
      connect(row.sides.at(ofAdded ? 1 : 0), &SideView::partChosen, this,
              [this, index, ofAdded](JoinPart::Rows rows, const QString& chip) {
                figures().showPart({index, ofAdded, rows}, chip);
              });
    connect(row.use, &QPushButton::clicked, this, [this] { usePart(); });
    return row;
  }

  void layOut(const Row& row) const {
    auto* heading = makeRow(nullptr, 8);
    heading->addStrut(px(24));
    heading->addWidget(row.title);
    heading->addWidget(row.cardinality);
    heading->addWidget(row.complete);
    heading->addStretch();
    heading->addWidget(row.rows);
    auto* bars = makeColumn(nullptr, 4);
    bars->addLayout(heading);
    for (SideView* side : row.sides) bars->addWidget(side);
    if (room_ == JoinRoom::Narrow)
      bars->addWidget(row.use);
    else
      heading->addWidget(row.use);
    if (room_ != JoinRoom::Dock) {
      auto* all = makeColumn(row.widget, 8);
      all->addLayout(bars);
      all->addWidget(row.advice);
      return all->addWidget(row.heaviest);
    }
    // Each part keeps its column when it is empty, so that the stages' bars line up.
    auto* all = makeRow(row.widget, 16);
    bars->addStretch();
    all->addLayout(bars, 2);
    for (const auto& [part, share] : {std::pair<QWidget*, int>(row.heaviest, 1), {row.advice, 2}}) {
      auto* holder = new QWidget;
      holder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
      auto* column = makeColumn(holder, 0);
      column->addWidget(part);
      column->addStretch();
      all->addWidget(holder, share);
    }
  }

  std::optional<JoinPart> shownPart() const { return context().results.preview().view.part; }

  void markPart() {
    const auto part = shownPart();
    for (std::size_t index = 0; const Row& row : rows_->rows()) {
      const bool chosen = part && part->stage == index;
      ++index;
      for (const bool ofAdded : {false, true})
        row.sides.at(ofAdded ? 1 : 0)
            ->markPart(chosen && part->ofAdded == ofAdded ? std::optional(part->rows) : std::nullopt);
      row.use->setVisible(chosen);
      row.rows->setVisible(room_ != JoinRoom::Narrow && !chosen && row.complete->isHidden());
    }
  }

  void usePart() {
    const auto part = shownPart();
    if (!part) return;
    const auto steps = [&](const CheckedJoin& checked) { return addPartSteps(checked, *part); };
    note()->showOutcome(figures().addSteps(context().step, tr("Use these rows"), steps));
  }

  static QString heaviestText(const StageInsight& stage) {
    QStringList lines;
    for (const HeavyKey& key : stage.heaviest)
      if (key.joinedRows > 1 || key.addedRows > 1) lines.append(heavyKeyText(key));
    return lines.isEmpty() ? QString() : tr("Heaviest keys") + '\n' + lines.join('\n');
  }

  void showStage(const Row& row, const Step& step, std::size_t index, const StageInsight& stage) {
    const bool compact = room_ == JoinRoom::Narrow;
    const bool several = step.inputs.size() > 2;
    // In a narrow list the added input's name, which tells the stages apart, would be cut off.
    const QString joined = compact && several ? QString() : JoinWords::joinedSide(step, index);
    const QString sentence = JoinWords::stage(joined, JoinWords::alias(step, stage.input), stage.kind);
    row.title->showText(several ? tr("%1. %2").arg(QString::number(index + 1), sentence) : sentence);
    const std::string_view ratio = stage.cardinality();
    row.cardinality->showTag(stage.joined.matched > 0 ? toQt(ratio) : tr("no match"),
                             ratio == "n:m" || stage.joined.matched == 0 ? Role::Warning : Role::Join);
    row.cardinality->setToolTip(stage.joined.matched > 0 ? JoinWords::cardinality(ratio) : QString());
    row.cardinality->setAccessibleDescription(row.cardinality->toolTip());
    const bool outer = stage.kind == JoinKind::Outer;
    row.sides[0]->showCounts(JoinWords::joinedSide(step, index), stage.joined,
                             outer || stage.kind == JoinKind::Left);
    row.sides[1]->showCounts(JoinWords::alias(step, stage.input), stage.added,
                             outer || stage.kind == JoinKind::Right);

    row.rows->showText(rowsText(stage.rows));
    // Among several stages, one that loses nothing gives its room to those that do.
    const bool folded = several && room_ != JoinRoom::Dock && stage.joined.matched > 0 &&
                        stage.joined.unmatched() + stage.added.unmatched() == 0;
    row.complete->showTag(folded ? tr("all match") : QString(), Role::Matched);
    for (SideView* side : row.sides) side->setVisible(!folded);

    auto advice = adviseOnStage(context(), index);
    const auto& boxes = row.advice->resizeTo(advice.size());
    for (std::size_t item = 0; item < boxes.size(); ++item)
      boxes[item].widget->showAdvice(row.title->objectName(), std::move(advice[item]));
    setDimmed(*row.advice, figures().details().misses.stale && !insight().stale);
    row.heaviest->setText(heaviestText(stage));
    // With several stages the wide editor has room only for the keys that are to blame for something.
    row.heaviest->setVisible(!row.heaviest->text().isEmpty() && !compact &&
                             (room_ == JoinRoom::Dock || !several || ratio == "n:m"));
  }

  QString statusText() const {
    if (const auto& obstacle = insight().obstacle) return wordsOf(*obstacle);
    if (insight().value) return {};
    return insight().stale
               ? tr("Counting the matches…")
               : tr("Once keys link all inputs, this shows which rows match and why others miss.");
  }

  void refreshControls(const Step& step, Problems&) override {
    const auto& stages = insight().orEmpty().stages;
    const auto& rows = rows_->resizeTo(stages.size());
    for (std::size_t index = 0; index < rows.size(); ++index)
      showStage(rows[index], step, index, stages[index]);
    markPart();
    setDimmed(*rows_, insight().stale);
    status_->setText(statusText());
    status_->setVisible(!status_->text().isEmpty());
  }

  JoinRoom room_;
  RowList<Row>* rows_;
  QLabel* status_;
};

}  // namespace

Form* makeJoinStagesSection(const FormContext& context, JoinRoom room) {
  return new StagesSection(context, room);
}

}  // namespace tenon::ui
