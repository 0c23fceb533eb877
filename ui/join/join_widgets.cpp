#include "ui/join/join_widgets.hpp"

#include <QGraphicsOpacityEffect>
#include <QPainter>
#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

LineLabel::LineLabel(TextStyle style, Role role) : role_(role) {
  setTextFormat(Qt::PlainText);
  setFont(ui::font(style));
}

void LineLabel::showText(const QString& text, std::optional<Role> role) {
  setText(text);
  setToolTip(plainTip(text));
  role_ = role.value_or(role_);
  update();
}

QSize LineLabel::sizeHint() const {
  // A script that the font lacks comes from another font, whose lines may be taller.
  const int height =
      std::max(fontMetrics().height(), fontMetrics().size(Qt::TextSingleLine, text()).height());
  return {fontMetrics().horizontalAdvance(text()) + 2, height};
}

void LineLabel::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  paintLine(painter, contentsRect(), text(), font(), color(role_), alignment() & Qt::AlignHorizontal_Mask);
}

Tag::Tag() : LineLabel(TextStyle::Small) {
  setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  hide();
}

void Tag::showTag(const QString& text, Role role) {
  showText(text, role);
  setVisible(!text.isEmpty());
}

QSize Tag::sizeHint() const { return {LineLabel::sizeHint().width() + px(14), px(20)}; }

void Tag::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  paintBox(painter, rect(), height() / 2.0, tint(role()));
  paintLine(painter, rect(), text(), font(), color(role()), Qt::AlignHCenter);
}

QPushButton* makeSmallButton(const QString& text, const QString& objectName) {
  auto* button = named(new QPushButton(text), objectName, text);
  button->setFont(font(TextStyle::Small));
  button->setFixedHeight(px(24));
  button->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
  button->setMinimumWidth(px(44));
  button->setAutoDefault(true);
  button->setFocusPolicy(Qt::TabFocus);  // Or, on going away, it would scroll its list to the next button.
  return button;
}

QScrollArea* makeScroller(QWidget* content) {
  auto* scroller = new QScrollArea;
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setWidgetResizable(true);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  auto* page = new QWidget;
  auto* column = makeColumn(page, 0);
  column->setContentsMargins(0, 0, px(4), 0);
  column->addWidget(content);
  column->addStretch();
  scroller->setWidget(page);
  return scroller;
}

void setDimmed(QWidget& widget, bool dimmed) {
  if (widget.graphicsEffect() == nullptr) {
    auto* effect = new QGraphicsOpacityEffect;
    effect->setOpacity(0.5);
    widget.setGraphicsEffect(effect);
  }
  widget.graphicsEffect()->setEnabled(dimmed);
}

void paintLetter(QPainter& painter, const QRectF& disc, std::size_t input) {
  paintBox(painter, disc, disc.height() / 2, color(Role::Accent));
  paintLine(painter, disc, inputLetter(input), font(TextStyle::SmallStrong), color(Role::Surface),
            Qt::AlignHCenter);
}

}  // namespace tenon::ui
