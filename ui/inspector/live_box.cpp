#include "ui/inspector/live_box.hpp"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QStyleOptionFrame>
#include <QStylePainter>

#include "ui/document/text.hpp"
#include "ui/inspector/live_edit.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

LiveBox::LiveBox(const QString& objectName, const QString& title, int leastLines,
                 std::function<Outcome(const std::string&)> commit)
    : commit_(std::move(commit)),
      leastLines_(leastLines),
      edit_(named(new QPlainTextEdit, objectName, title)) {
  edit_->setFont(ui::font(TextStyle::Code));
  edit_->setLineWrapMode(QPlainTextEdit::NoWrap);
  edit_->setTabChangesFocus(true);
  edit_->setFrameShape(QFrame::NoFrame);
  edit_->installEventFilter(this);
  makeColumn(this, 0, 4)->addWidget(edit_);
  connect(edit_, &QPlainTextEdit::textChanged, this, &LiveBox::commit);
  connect(edit_, &QPlainTextEdit::blockCountChanged, this, &LiveBox::fitLines);
  fitLines();
}

void LiveBox::fitLines() {
  constexpr int kMostLines = 16;
  const int lines = std::clamp(edit_->blockCount(), leastLines_, kMostLines);
  edit_->setFixedHeight(lines * edit_->fontMetrics().lineSpacing() + px(24));
}

void LiveBox::showValue(const QString& value) {
  if (std::exchange(value_, value) != value && !busy_) revert();
}

void LiveBox::commit() {
  if (busy_) return;
  const QScopedValueRollback busy(busy_, true);
  // Unlike toPlainText, this keeps no-break spaces.
  const QString text = edit_->document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
  const Outcome outcome = commit_(text.toStdString());
  pending_ = !outcome;
  Q_EMIT refused(outcome ? QString() : wordsOf(outcome.error()));
}

void LiveBox::revert() {
  const QScopedValueRollback busy(busy_, true);
  edit_->setPlainText(value_);
  if (std::exchange(pending_, false)) Q_EMIT refused({});
}

bool LiveBox::eventFilter(QObject*, QEvent* event) {
  if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) update();
  if (!pending_) return asksForHistory(*event);
  if (event->type() != QEvent::KeyPress || dynamic_cast<QKeyEvent&>(*event).key() != Qt::Key_Escape)
    return false;
  revert();
  return true;
}

// The outline of the one-line fields.
void LiveBox::paintEvent(QPaintEvent*) {
  QStyleOptionFrame option;
  option.initFrom(edit_);
  option.rect = rect();
  option.lineWidth = 1;
  QStylePainter(this).drawPrimitive(QStyle::PE_PanelLineEdit, option);
}

}  // namespace tenon::ui
