#include "ui/canvas/error_banner.hpp"

#include <QPainter>
#include <QPushButton>

#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {

ErrorBanner::ErrorBanner(QWidget* parent)
    : QWidget(parent), message_(makeParagraph({}, TextStyle::Small, Role::Text)) {
  named(this, "canvas.error", tr("The text cannot be read"));
  message_->setObjectName("canvas.error.message");
  auto* link = named(new QPushButton(tr("Show the error")), "canvas.error.link", tr("Show the error"));
  connect(link, &QPushButton::clicked, this, &ErrorBanner::followed);
  auto* row = makeRow(this, 8, 8);
  row->addSpacing(px(28));
  row->addWidget(message_, 1);
  row->addWidget(link);
}

void ErrorBanner::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  paintBox(painter, rect(), px(8), color(Role::Surface), color(Role::Error));
  paintIcon(painter, QRectF(px(12), (height() - px(16)) / 2.0, px(16), px(16)), "error", color(Role::Error));
}

}  // namespace tenon::ui
