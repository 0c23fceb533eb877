#include "ui/canvas/empty_state.hpp"

#include <QAction>
#include <QPainter>
#include <QPushButton>

#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {

EmptyState::EmptyState(QWidget* parent)
    : QWidget(parent),
      title_(makeLabel({}, TextStyle::Title)),
      detail_(makeParagraph({}, TextStyle::Body)),
      buttons_(makeRow(nullptr, 8)) {
  named(this, "canvas.empty", tr("Getting started"));
  setMinimumWidth(px(480));
  auto* column = makeColumn(this, 8, 24);
  column->addSpacing(px(56));
  for (QLabel* label : {title_, detail_}) {
    label->setAlignment(Qt::AlignHCenter);
    column->addWidget(label);
  }
  column->addSpacing(px(8));
  buttons_->setAlignment(Qt::AlignHCenter);
  column->addLayout(buttons_);
}

void EmptyState::offer(QAction* action) {
  auto* button =
      named(new QPushButton(action->iconText()), "empty." + action->objectName(), action->iconText());
  connect(button, &QPushButton::clicked, action, &QAction::trigger);
  buttons_->addWidget(button);
}

void EmptyState::explain(const QString& obstacle) {
  const bool readable = obstacle.isEmpty();
  title_->setText(readable ? tr("Drop CSV, JSON, Parquet or Excel files here")
                           : tr("This pipeline cannot be read"));
  detail_->setText(readable ? tr("Then drag from one file's dot onto another file to join them.") : obstacle);
  detail_->setForegroundRole(paletteRole(readable ? Role::Muted : Role::Error));
}

void EmptyState::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  paintBox(painter, rect(), px(8), color(Role::Surface), color(Role::Divider));
  const QRectF tile((width() - px(44)) / 2.0, px(24), px(44), px(44));
  paintBox(painter, tile, px(8), tint(Role::Accent));
  paintIcon(painter, tile - (QMarginsF() + px(10)), "add-data", color(Role::Accent));
}

}  // namespace tenon::ui
