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

Role roleOf(const Problem& problem) {
  if (isPrompt(problem)) return Role::Accent;
  return problem.isError() ? Role::Error : Role::Warning;
}

// Each problem after the first gets a note of its own inside `first`, and so its own colour and fix.
void showFurtherProblems(ProblemNote& first, const QString& name, LiveResults& results,
                         std::span<const Problem> problems) {
  QList<ProblemNote*> notes = first.findChildren<ProblemNote*>(Qt::FindDirectChildrenOnly);
  while (std::cmp_less(notes.size(), problems.size())) {
    notes.append(new ProblemNote(results, name + '.' + QString::number(notes.size() + 1)));
    notes.back()->layout()->setContentsMargins(0, px(8), 0, 0);
    first.layout()->addWidget(notes.back());
  }
  for (std::size_t index = 0; ProblemNote* note : notes) {
    note->showProblems(index < problems.size() ? Problems{problems[index]} : Problems());
    ++index;
  }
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
  const Problem* first = refusal_.isEmpty() && !problems_.empty() ? problems_.data() : nullptr;
  text_->setText(first != nullptr ? wordsOf(first->diagnostic) : refusal_);
  text_->setForegroundRole(paletteRole(first != nullptr ? roleOf(*first) : Role::Error));
  const bool hasFix = first != nullptr && first->diagnostic.fix;
  if (hasFix) fix_->setText(plainCaption(toQt(first->diagnostic.fix->title)));
  fix_->setVisible(hasFix);
  showFurtherProblems(*this, text_->objectName(), results_,
                      std::span(problems_).subspan(first != nullptr ? 1 : problems_.size()));
  setVisible(!text_->text().isEmpty());
}

}  // namespace tenon::ui
