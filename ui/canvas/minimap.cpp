#include "ui/canvas/minimap.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

#include "ui/theme/controls.hpp"

namespace tenon::ui {

Minimap::Minimap(GraphScene& scene, ZoomView& view) : QWidget(view.viewport()), scene_(scene), view_(view) {
  named(this, "canvas.minimap", tr("Map of the graph"));
  setFixedSize(px(144), px(88));
  setCursor(Qt::PointingHandCursor);
  setAttribute(Qt::WA_NoMousePropagation);
  connect(&scene, &GraphScene::arranged, this, &Minimap::followView);
  connect(&scene, &GraphScene::selectionShown, this, qOverload<>(&QWidget::update));
  connect(&view, &ZoomView::visibleAreaChanged, this, &Minimap::followView);
  followView();
}

void Minimap::followView() {
  move(view_.viewport()->rect().bottomRight() - rect().bottomRight() - QPoint(px(12), px(12)));
  setVisible(held_ || (!scene_.area().isEmpty() && !view_.visibleArea().contains(scene_.area())));
  update();
}

QTransform Minimap::fromScene() const {
  const QRectF graph = scene_.area() + (QMarginsF() + kGridPitch);
  const QRectF room = rect() - (QMargins() + px(8));
  const double scale = std::min(room.width() / graph.width(), room.height() / graph.height());
  return QTransform::fromTranslate(room.center().x(), room.center().y())
      .scale(scale, scale)
      .translate(-graph.center().x(), -graph.center().y());
}

void Minimap::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  paintBox(painter, rect(), px(8), color(Role::Surface), color(Role::Divider));
  const QTransform shrink = fromScene();
  painter.setRenderHint(QPainter::Antialiasing, false);
  for (const NodeItem* node : scene_.shownNodes()) {
    const QRect spot = shrink.mapRect(node->sceneBoundingRect()).toRect();
    const Role role = node->isSelected()                       ? Role::Accent
                      : node->face().statusRole == Role::Error ? Role::Error
                                                               : Role::Outline;
    painter.fillRect(QRect(spot.topLeft(), spot.size().expandedTo({1, 1})), tint(role, 0.7));
  }
  const QRectF seen = (shrink.mapRect(view_.visibleArea()) + (QMarginsF() + 1)) & (rect() - (QMargins() + 3));
  if (!seen.isEmpty()) paintBox(painter, seen, px(4), tint(Role::Accent, 0.08), color(Role::Accent));
}

void Minimap::mousePressEvent(QMouseEvent* event) {
  held_ = true;
  mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
  if (held_) view_.lookAt(fromScene().inverted().map(event->position()));
}

void Minimap::mouseReleaseEvent(QMouseEvent*) {
  held_ = false;
  followView();
}

}  // namespace tenon::ui
