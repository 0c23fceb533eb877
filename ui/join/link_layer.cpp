#include "ui/join/link_layer.hpp"

#include <QEvent>
#include <QPainter>
#include <QPainterPath>

#include "ui/theme/theme.hpp"

namespace tenon::ui {
namespace {

QPainterPath linkPath(const LinkLayer::Line& line) {
  const auto& [from, to, lane, isCarried] = line;
  QPainterPath path(from);
  if (!lane) {
    const QPointF half((to.x() - from.x()) / 2, 0);
    path.cubicTo(from + half, to - half, to);
    return path;
  }
  const double bend = px(6);
  const double up = from.x() + px(8);
  const double down = to.x() - px(8);
  path.quadTo(up, from.y(), up, from.y() - bend);
  path.lineTo(up, *lane + bend);
  path.quadTo(up, *lane, up + bend, *lane);
  path.lineTo(down - bend, *lane);
  path.quadTo(down, *lane, down, *lane + bend);
  path.lineTo(down, to.y() - bend);
  path.quadTo(down, to.y(), to.x(), to.y());
  return path;
}

}  // namespace

LinkLayer::LinkLayer(QWidget& board, std::function<std::vector<Line>()> lines)
    : QWidget(&board), lines_(std::move(lines)) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
  board.installEventFilter(this);
}

bool LinkLayer::eventFilter(QObject*, QEvent* event) {
  if (event->type() == QEvent::Resize) resize(parentWidget()->size());
  return false;
}

void LinkLayer::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Line& line : lines_()) {
    painter.strokePath(linkPath(line),
                       QPen(color(Role::Accent), 1.5, line.isCarried ? Qt::DashLine : Qt::SolidLine));
    painter.setPen(QPen(color(Role::Surface), 1));
    painter.setBrush(color(Role::Accent));
    for (const QPointF& end : {line.from, line.to}) painter.drawEllipse(end, px(4), px(4));
  }
}

}  // namespace tenon::ui
