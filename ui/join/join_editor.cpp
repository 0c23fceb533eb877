#include "ui/join/join_editor.hpp"

#include <QApplication>
#include <QStackedWidget>
#include <algorithm>

#include "ui/join/join_section.hpp"
#include "ui/join/join_widgets.hpp"
#include "ui/join/join_words.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

enum JoinTab : std::uint8_t { kMatchesTab, kFieldsTab, kExpectTab, kChangesTab };

bool isBrokenExpectation(const Problem& problem) { return problem.diagnostic.code == "broken-expectation"; }

}  // namespace

JoinEditor::JoinEditor(const FormContext& context)
    : Form(context),
      halves_(makeRow(this, 16)),
      tabs_(named(new QTabBar, "inspector.tabs", tr("What the Join gives"))),
      errors_(new ProblemNote(context.results, "inspector.errors")),
      warnings_(new ProblemNote(context.results, "inspector.warnings")) {
  setObjectName("inspector.joinEditor");
  halves_->addLayout(layOutKeys());
  halves_->addLayout(layOutOutcome());
}

Form* JoinEditor::keep(Form* section) { return sections_.emplace_back(section); }

QLayout* JoinEditor::layOutKeys() {
  auto* lists = makeRow(nullptr, 12);
  for (Form* section :
       {makeJoinEqualitiesSection(context()), makeJoinSuggestionsSection(context(), JoinRoom::Wide)}) {
    QScrollArea* scroller = makeScroller(keep(section));
    scroller->setMinimumHeight(px(126));
    lists->addWidget(scroller, 1);
  }
  Form* cards = keep(makeJoinCardsSection(context()));
  cards->setMinimumHeight(px(160));
  auto* column = makeColumn(nullptr, 4);
  column->addWidget(cards, 7);
  column->addLayout(lists, 3);
  return column;
}

QLayout* JoinEditor::layOutOutcome() {
  auto* matches = new QWidget;
  auto* findings = makeColumn(matches, 8);
  findings->addWidget(keep(makeJoinStagesSection(context(), JoinRoom::Wide)));
  findings->addWidget(warnings_);
  const std::array<QWidget*, 4> pages{
      makeScroller(matches), keep(makeJoinFieldsSection(context(), JoinRoom::Wide)),
      makeScroller(keep(makeJoinExpectationsSection(context()))), keep(makeJoinChangesSection(context()))};
  auto* stack = new QStackedWidget;
  stack->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  for (QWidget* page : pages) {
    stack->addWidget(page);
    tabs_->addTab({});
  }
  tabs_->setExpanding(false);
  connect(tabs_, &QTabBar::currentChanged, stack, &QStackedWidget::setCurrentIndex);

  auto* column = makeColumn(nullptr, 0);
  column->addWidget(keep(makeJoinKindSection(context(), JoinRoom::Wide)));
  column->addSpacing(px(4));
  column->addWidget(tabs_);
  column->addWidget(makeDivider());
  column->addSpacing(px(8));
  column->addWidget(stack, 1);
  column->addWidget(errors_);
  return column;
}

void JoinEditor::showTitles(const Step& step, const Problems& problems) {
  const JoinDetails& details = context().results.joins().details();
  const auto saved = std::ranges::count(details.expectations.orEmpty(), true, &ExpectationResult::isSaved);
  const auto broken = std::ranges::count_if(problems, isBrokenExpectation);
  const RowChanges& changes = details.changes.orEmpty();
  const bool isWrong = std::ranges::contains(problems, "fields", &Problem::option);
  tabs_->setTabText(kMatchesTab, tr("Matches"));
  tabs_->setTabText(kFieldsTab, isWrong ? tr("Fields (needs a look)") : tr("Fields"));
  tabs_->setTabText(kExpectTab, broken > 0  ? tr("Expectations (%1 broken)").arg(broken)
                                : saved > 0 ? tr("Expectations (%1)").arg(saved)
                                            : tr("Expectations"));
  tabs_->setTabText(kChangesTab, details.changes.stale || changes.gainedCount + changes.lostCount == 0
                                     ? tr("What changed")
                                     : tr("Changed: +%1 −%2")
                                           .arg(JoinWords::count(changes.gainedCount),
                                                JoinWords::count(changes.lostCount)));
  halves_->setStretch(0, step.inputs.size() > 3 ? 9 : 6);
  halves_->setStretch(1, 5);
}

void JoinEditor::refresh(const Step& step, Problems& problems) {
  const bool hadFocus = isAncestorOf(QApplication::focusWidget());
  showTitles(step, problems);
  std::erase_if(problems, isBrokenExpectation);  // Its own tab says so, beside the sentence.
  warnings_->showProblems(takeProblems(problems, std::not_fn(&Problem::isError)));
  for (Form* section : sections_) section->refresh(step, problems);
  errors_->showProblems(std::exchange(problems, {}));
  // A button that has done its work goes away, and Qt would pass the keyboard to another panel.
  if (hadFocus && !isAncestorOf(QApplication::focusWidget())) tabs_->setFocus();
}

}  // namespace tenon::ui
