#include "ui/inspector/rows_field.hpp"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QStyleOptionFrame>
#include <QStylePainter>

#include "ui/document/spec_text.hpp"
#include "ui/document/text.hpp"
#include "ui/inspector/live_edit.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

/// Makes a text box look like the one-line fields.
class FieldOutline : public QWidget {
 public:
  explicit FieldOutline(QWidget* field) : field_(field) { makeColumn(this, 0, 4)->addWidget(field); }

 private:
  void paintEvent(QPaintEvent*) override {
    QStyleOptionFrame option;
    option.initFrom(field_);
    option.rect = rect();
    option.lineWidth = 1;
    QStylePainter(this).drawPrimitive(QStyle::PE_PanelLineEdit, option);
  }

  QWidget* field_;
};

QString itemPerLine(const yaml::Node* value) {
  if (value == nullptr || value->kind == yaml::Kind::Null) return {};
  if (value->items.empty()) return toQt(flowText(*value));
  QStringList lines;
  for (const yaml::Node& item : value->items) lines.append("- " + toQt(flowText(item)));
  return lines.join(u'\n');
}

}  // namespace

RowsField::RowsField(const FormContext& context, const ParamSpec& param)
    : OptionField(context, param), edit_(named(new QPlainTextEdit, controlName(), specText(param.title))) {
  edit_->setFont(ui::font(TextStyle::Code));
  edit_->setPlaceholderText("- {id: 1, name: Elm}\n- {id: 2, name: Oak}");
  edit_->setLineWrapMode(QPlainTextEdit::NoWrap);
  edit_->setTabChangesFocus(true);
  edit_->setFrameShape(QFrame::NoFrame);
  edit_->setFixedHeight(px(160));
  edit_->installEventFilter(this);
  controls()->addWidget(new FieldOutline(edit_));
  connect(edit_, &QPlainTextEdit::textChanged, this, &RowsField::commit);
}

void RowsField::refreshControls(const Step&, Problems&) {
  if (std::exchange(value_, itemPerLine(gestures().value())) != value_ && !busy_) revert();
}

void RowsField::commit() {
  if (busy_) return;
  const QScopedValueRollback busy(busy_, true);
  // Unlike toPlainText, this keeps no-break spaces.
  const QString text = edit_->document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
  const Outcome outcome = gestures().typeYaml(text.toStdString());
  pending_ = !outcome;
  note()->showOutcome(outcome);
}

void RowsField::revert() {
  const QScopedValueRollback busy(busy_, true);
  edit_->setPlainText(value_);
  pending_ = false;
  note()->showRefusal({});
}

bool RowsField::eventFilter(QObject*, QEvent* event) {
  if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) edit_->parentWidget()->update();
  if (!pending_) return asksForHistory(*event);
  if (event->type() != QEvent::KeyPress || dynamic_cast<QKeyEvent&>(*event).key() != Qt::Key_Escape)
    return false;
  revert();
  return true;
}

}  // namespace tenon::ui
