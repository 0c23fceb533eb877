#pragma once

#include "ui/canvas/graph_scene.hpp"
#include "ui/canvas/zoom_view.hpp"

namespace tenon::ui {

/// The whole graph in the view's corner, while some of it is out of sight. A click or a drag goes there.
class Minimap : public QWidget {
  Q_OBJECT

 public:
  Minimap(GraphScene& scene, ZoomView& view);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  void followView();
  QTransform fromScene() const;

  GraphScene& scene_;
  ZoomView& view_;
  bool held_ = false;
};

}  // namespace tenon::ui
