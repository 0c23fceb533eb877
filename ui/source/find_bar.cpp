#include "ui/source/find_bar.hpp"

#include <QKeyEvent>
#include <algorithm>

#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

/// Qt moves every mark at every keystroke.
constexpr std::size_t kMostMatchesMarked = 999;

}  // namespace

FindBar::FindBar(CodeEdit& editor)
    : editor_(editor),
      wanted_(named(new QLineEdit, "source.find", tr("Find in the YAML"))),
      count_(makeLabel({}, TextStyle::Small, Role::Muted)) {
  wanted_->setPlaceholderText(wanted_->accessibleName());
  count_->setObjectName("source.find.count");
  auto* row = makeRow(this, 4, 8);
  row->addWidget(wanted_, 1);
  row->addWidget(count_);
  const auto addButton = [&](const char* iconName, const char* name, const QString& title, auto work) {
    auto* button = makeIconButton(iconName, QString("source.find.") + name, title);
    connect(button, &QToolButton::clicked, this, work);
    row->addWidget(button);
  };
  addButton("chevron-up", "previous", tr("Previous match (Shift+Enter)"),
            [this] { goToMatch(Direction::Previous); });
  addButton("chevron", "next", tr("Next match (Enter)"), [this] { goToMatch(Direction::Next); });
  addButton("close", "close", tr("Stop finding (Esc)"), [this] { dismiss(); });
  connect(wanted_, &QLineEdit::textEdited, this, [this] {
    markMatches();
    goToMatch(Direction::Here);
  });
  connect(&editor, &QPlainTextEdit::textChanged, this, &FindBar::markMatches, Qt::QueuedConnection);
  hide();
}

void FindBar::open() {
  const QString selected = editor_.textCursor().selectedText();
  if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator)) wanted_->setText(selected);
  show();
  wanted_->setFocus();
  wanted_->selectAll();
  markMatches();
}

void FindBar::dismiss() {
  editor_.setFocus();
  hide();
  editor_.setMarks(CodeEdit::Layer::Found, {});
}

void FindBar::markMatches() {
  if (isHidden()) return;
  std::vector<CodeEdit::Mark> matches;
  for (QTextCursor at = editor_.document()->find(wanted_->text());
       !at.isNull() && matches.size() < kMostMatchesMarked;
       at = editor_.document()->find(wanted_->text(), at))
    matches.push_back({at, Role::Warning});
  editor_.setMarks(CodeEdit::Layer::Found, std::move(matches));
  showCount();
}

void FindBar::goToMatch(Direction direction) {
  const QTextDocument& text = *editor_.document();
  const bool backward = direction == Direction::Previous;
  const auto flags = QTextDocument::FindFlags().setFlag(QTextDocument::FindBackward, backward);
  QTextCursor from = editor_.textCursor();
  if (direction == Direction::Here) from.setPosition(from.selectionStart());
  QTextCursor match = text.find(wanted_->text(), from, flags);
  if (match.isNull()) match = text.find(wanted_->text(), backward ? text.characterCount() - 1 : 0, flags);
  editor_.goTo(match.isNull() ? from : match);
  showCount();
}

void FindBar::showCount() {
  const auto& matches = editor_.marks(CodeEdit::Layer::Found);
  const auto passed =
      std::ranges::count_if(matches, [start = editor_.textCursor().selectionStart()](const auto& match) {
        return match.place.selectionStart() <= start;
      });
  count_->setText(wanted_->text().isEmpty()              ? QString()
                  : matches.empty()                      ? tr("No matches")
                  : matches.size() == kMostMatchesMarked ? tr("%1 or more").arg(matches.size())
                                                         : tr("%1 of %2").arg(passed).arg(matches.size()));
}

void FindBar::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) return dismiss();
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return QWidget::keyPressEvent(event);
  goToMatch(event->modifiers().testFlag(Qt::ShiftModifier) ? Direction::Previous : Direction::Next);
}

}  // namespace tenon::ui
