// A Join's equalities, each as two column pickers.
#include <QPushButton>

#include "ui/document/text.hpp"
#include "ui/join/join_section.hpp"
#include "ui/join/join_widgets.hpp"
#include "ui/join/join_words.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

Picker::Choice keyChoice(const JoinKey& key) {
  return {JoinWords::column(key), QVariantList{qulonglong{key.input}, toQt(key.field)}};
}

std::optional<JoinKey> chosenKey(const Picker& picker) {
  const QVariantList parts = picker.currentData().toList();
  if (parts.isEmpty()) return std::nullopt;
  return JoinKey{.input = parts[0].toULongLong(), .field = parts[1].toString().toStdString()};
}

class EqualitiesSection : public JoinSection {
  Q_DECLARE_TR_FUNCTIONS(EqualitiesSection)

 public:
  explicit EqualitiesSection(const FormContext& context)
      : JoinSection(context, "equalities", {}),
        suggested_(new Tag),
        rows_(new RowList<Row>([this](std::size_t index) { return makeLinkRow(index); })) {
    auto* add = makeIconButton("plus", controlName("add"), tr("Add an equality"));
    auto* heading = makeRow(nullptr, 4);
    heading->addWidget(makeLabel(tr("Match rows where"), TextStyle::Strong));
    heading->addSpacing(px(4));
    heading->addWidget(suggested_);
    heading->addStretch();
    suggested_->setObjectName(controlName("suggested"));
    heading->addWidget(add);
    controls()->addLayout(heading);
    controls()->addWidget(rows_);
    connect(add, &QToolButton::clicked, this, [this] {
      if (!unfinished_) setUnfinished(Sides());
      rows_->rows().back().sides.front()->setFocus();
    });
  }

 private:
  using Sides = std::array<std::optional<JoinKey>, 2>;

  struct Row {
    QWidget* widget;
    std::array<Picker*, 2> sides;
  };

  Row makeLinkRow(std::size_t index) {
    const auto part = [&](const char* name) { return controlName(QString("%1.%2").arg(index).arg(name)); };
    const Row row{new QWidget,
                  {named(new Picker(tr("Column")), part("left"), tr("Column of the earlier input")),
                   named(new Picker(tr("Column")), part("right"), tr("Column of the later input"))}};
    auto* remove = makeIconButton("close", part("remove"), tr("Remove this equality"));
    auto* line = makeRow(row.widget, 4);
    line->addWidget(row.sides[0], 1);
    line->addWidget(makeLabel("=", TextStyle::Body, Role::Muted));
    line->addWidget(row.sides[1], 1);
    line->addWidget(remove);
    for (const Picker* side : row.sides)
      connect(side, &Picker::picked, this,
              [this, index, row] { pick(index, {chosenKey(*row.sides[0]), chosenKey(*row.sides[1])}); });
    connect(remove, &QToolButton::clicked, this, [this, index] {
      if (index < linkCount_) return note()->showOutcome(gestures().removeLink(index));
      setUnfinished(std::nullopt);
    });
    return row;
  }

  void pick(std::size_t index, const Sides& sides) {
    const auto& [left, right] = sides;
    const bool isNew = index >= linkCount_;
    if (isNew) unfinished_ = sides;
    if (!left || !right) return;
    const Outcome outcome = gestures().setLink(index, {*left, *right});
    note()->showOutcome(outcome);
    setUnfinished(isNew && outcome ? std::nullopt : unfinished_);
  }

  void setUnfinished(std::optional<Sides> sides) {
    unfinished_ = std::move(sides);
    showLinks(join());
  }

  /// The left side offers every input but the last, and the right every input but the first.
  Picker::Choices columnsFor(const Step& step, std::size_t side) const {
    Picker::Choices choices;
    for (std::size_t input = side; input + 1 < step.inputs.size() + side; ++input)
      for (const Field& field : context().inputSchema(input))
        choices.push_back(keyChoice({.input = input, .field = field.name}));
    return choices;
  }

  void showLinks(const Step& step) {
    std::vector<Sides> links;
    bool areAllTaken = true;
    for (const JoinLink& link : joinLinks(gestures().config())) {
      links.push_back({link[0], link[1]});
      areAllTaken = areAllTaken && context().results.joinStarter().took(step, link);
    }
    suggested_->showTag(areAllTaken && !links.empty() ? tr("suggested") : QString(), Role::Join);
    suggested_->setToolTip(tr("Tenon chose keys by measuring the data. Change any that it got wrong."));
    linkCount_ = links.size();
    // It takes one link fewer than there are inputs to connect them all.
    if (unfinished_ || linkCount_ + 1 < step.inputs.size()) links.push_back(unfinished_.value_or(Sides()));
    const auto& rows = rows_->resizeTo(links.size());
    for (const std::size_t side : {0U, 1U}) {
      const auto choices = columnsFor(step, side);
      for (std::size_t index = 0; index < links.size(); ++index) {
        const auto& key = links[index].at(side);
        const bool known = key && key->input < step.inputs.size();
        rows[index].sides.at(side)->showChoices(choices,
                                                known ? std::optional(keyChoice(*key)) : std::nullopt);
      }
    }
  }

  void refreshControls(const Step& step, Problems&) override { showLinks(step); }

  Tag* suggested_;
  RowList<Row>* rows_;
  std::size_t linkCount_ = 0;
  std::optional<Sides>
      unfinished_;  ///< The last row, which enters the document once both its sides are chosen.
};

}  // namespace

Form* makeJoinEqualitiesSection(const FormContext& context) { return new EqualitiesSection(context); }

}  // namespace tenon::ui
