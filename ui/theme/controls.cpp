#include "ui/theme/controls.hpp"

#include <QStyleOptionToolButton>

#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

template <class Layout>
Layout* spacedLayout(QWidget* owner, int spacing, int margin) {
  auto* layout = new Layout(owner);
  layout->setSpacing(px(spacing));
  layout->setContentsMargins(QMargins() + px(margin));
  return layout;
}

/// Its chevron says that it is open, so it is not drawn as pressed.
class Disclosure : public QToolButton {
 protected:
  void initStyleOption(QStyleOptionToolButton* option) const override {
    QToolButton::initStyleOption(option);
    option->state &= ~QStyle::State_On;
  }
};

}  // namespace

QLabel* makeLabel(const QString& text, TextStyle style, Role role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setFont(font(style));
  label->setForegroundRole(paletteRole(role));
  return label;
}

QLabel* makeParagraph(const QString& text, TextStyle style, Role role) {
  QLabel* label = makeLabel(text, style, role);
  label->setWordWrap(true);
  label->setMinimumWidth(1);  // Or one long path would widen the whole panel.
  return label;
}

QToolButton* makeIconButton(const QString& iconName, const QString& objectName, const QString& title) {
  auto* button = named(new QToolButton, objectName, title);
  button->setIcon(icon(iconName));
  button->setToolTip(title);
  button->setAutoRaise(true);
  return button;
}

QToolButton* makeDisclosure(const QString& objectName, const QString& title) {
  auto* button = named(new Disclosure, objectName, title);
  button->setText(title);
  button->setIcon(icon("chevron-right"));
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  button->setAutoRaise(true);
  button->setCheckable(true);
  QObject::connect(button, &QToolButton::toggled, button,
                   [button](bool isOpen) { button->setIcon(icon(isOpen ? "chevron" : "chevron-right")); });
  return button;
}

QPlainTextEdit* makeCodeView(const QString& objectName, const QString& title) {
  auto* view = named(new QPlainTextEdit, objectName, title);
  view->setReadOnly(true);
  view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  view->setLineWrapMode(QPlainTextEdit::NoWrap);
  view->setFont(font(TextStyle::Code));
  return view;
}

QWidget* makeDivider() {
  auto* line = new QWidget;
  line->setFixedHeight(1);
  line->setBackgroundRole(QPalette::Mid);
  line->setAutoFillBackground(true);
  return line;
}

QVBoxLayout* makeColumn(QWidget* owner, int spacing, int margin) {
  return spacedLayout<QVBoxLayout>(owner, spacing, margin);
}

QHBoxLayout* makeRow(QWidget* owner, int spacing, int margin) {
  return spacedLayout<QHBoxLayout>(owner, spacing, margin);
}

}  // namespace tenon::ui
