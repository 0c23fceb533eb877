#include "ui/inspector/problem_note.hpp"

#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/jobs/step_prompts.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

const Problem* firstFixable(const Problems& problems) {
  const auto found = std::ranges::find_if(
      problems, [](const Problem& problem) { return problem.diagnostic.fix.has_value(); });
  return found != problems.end() ? &*found : nullptr;
}

Role gravestRole(const Problems& problems) {
  Role role = Role::Accent;
  for (const Problem& problem : problems) {
    if (isPrompt(problem)) continue;
    if (problem.isError()) return Role::Error;
    role = Role::Warning;
  }
  return role;
}

}  // namespace

ProblemNote::ProblemNote(LiveResults& results, const QString& objectName)
    : results_(results),
      text_(makeParagraph({})),
      fix_(named(new QPushButton, objectName + ".fix", tr("Fix this problem"))) {
  text_->setObjectName(objectName);
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  fix_->setMinimumWidth(1);
  auto* column = makeColumn(this, 4);
  column->addWidget(text_);
  column->addWidget(fix_, 0, Qt::AlignLeft);
  connect(fix_, &QPushButton::clicked, this, &ProblemNote::applyFix);
  hide();
}

void ProblemNote::applyFix() {
  if (const Problem* problem = firstFixable(problems_)) std::ignore = results_.applyFix(*problem);
}

void ProblemNote::showProblems(Problems problems) {
  problems_ = std::move(problems);
  refresh();
}

void ProblemNote::showRefusal(const QString& reason) {
  refusal_ = reason;
  isOfGesture_ = false;
  refresh();
}

void ProblemNote::showOutcome(const Outcome& outcome) {
  showRefusal(outcome ? QString() : wordsOf(outcome.error()));
  isOfGesture_ = !outcome;
}

void ProblemNote::forgetOutcome() {
  if (isOfGesture_) showRefusal({});
}

void ProblemNote::refresh() {
  QStringList lines;
  for (const Problem& problem : problems_) lines.append(wordsOf(problem.diagnostic));
  const bool refused = !refusal_.isEmpty();
  text_->setText(refused ? refusal_ : lines.join('\n'));
  text_->setForegroundRole(paletteRole(refused ? Role::Error : gravestRole(problems_)));
  const Problem* fixable = refused ? nullptr : firstFixable(problems_);
  if (fixable != nullptr && fixable->diagnostic.fix)
    fix_->setText(plainCaption(toQt(fixable->diagnostic.fix->title)));
  fix_->setVisible(fixable != nullptr);
  setVisible(!text_->text().isEmpty());
}

}  // namespace tenon::ui
