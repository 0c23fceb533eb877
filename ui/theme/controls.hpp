// Stock widgets as the look wants them.
#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QToolButton>

#include "ui/theme/theme.hpp"

namespace tenon::ui {

/// Gives a control the name that tests find it by and the name that a screen reader says.
template <class Widget>
Widget* named(Widget* widget, const QString& objectName, const QString& accessibleName) {
  widget->setObjectName(objectName);
  widget->setAccessibleName(accessibleName);
  return widget;
}

/// Shows its text as text, never as markup, on one line.
QLabel* makeLabel(const QString& text, TextStyle style = TextStyle::Body, Role role = Role::Text);
/// The same, wrapped to whatever width it is given.
QLabel* makeParagraph(const QString& text, TextStyle style = TextStyle::Small, Role role = Role::Muted);
QToolButton* makeIconButton(const QString& iconName, const QString& objectName, const QString& title);

/// Checked while what it heads is open. The caller shows and hides that.
QToolButton* makeDisclosure(const QString& objectName, const QString& title);

/// Read-only, unwrapped, in the code font.
QPlainTextEdit* makeCodeView(const QString& objectName, const QString& title);
/// A horizontal line, 1 px high.
QWidget* makeDivider();

/// Sizes are in the look's units. `owner` may be null, for a layout inside another.
QVBoxLayout* makeColumn(QWidget* owner, int spacing, int margin = 0);
QHBoxLayout* makeRow(QWidget* owner, int spacing, int margin = 0);

}  // namespace tenon::ui
