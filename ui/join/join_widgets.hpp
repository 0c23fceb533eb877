// The small parts that the Join editor's sections share.
#pragma once

#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include "ui/theme/theme.hpp"

namespace tenon::ui {

/// One line of plain text that gives way: what does not fit is elided, and is in the tooltip.
class LineLabel : public QLabel {
 public:
  explicit LineLabel(TextStyle style = TextStyle::Body, Role role = Role::Text);

  void showText(const QString& text, std::optional<Role> role = std::nullopt);
  QSize sizeHint() const override;
  QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

 protected:
  void paintEvent(QPaintEvent* event) override;

  Role role() const { return role_; }

 private:
  Role role_;
};

/// A word on a tinted pill. It takes no room while it is empty.
class Tag : public LineLabel {
 public:
  Tag();

  void showTag(const QString& text, Role role);
  QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;
};

/// A button that fits in a line of text. Enter presses it, as Space does.
QPushButton* makeSmallButton(const QString& text, const QString& objectName);

/// Scrolls `content` up and down, and follows the focus into it.
QScrollArea* makeScroller(QWidget* content);

/// For figures that are stale.
void setDimmed(QWidget& widget, bool dimmed);

/// An input's letter on a disc, as on the canvas.
void paintLetter(QPainter& painter, const QRectF& disc, std::size_t input);

}  // namespace tenon::ui
