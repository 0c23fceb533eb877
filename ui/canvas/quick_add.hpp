#pragma once

#include <QWidget>

#include "ui/document/graph_gestures.hpp"

namespace tenon::ui {

/// The palette in a popup, with only the steps that fit where the new one would go.
class QuickAdd : public QWidget {
  Q_OBJECT

 public:
  QuickAdd(const Site& site, QWidget* parent);

  /// As near to the point as the screen allows.
  void popUp(QPoint screenPoint);

 Q_SIGNALS:
  /// The popup has closed by then.
  void chosen(const tenon::TransformSpec& spec);

 protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace tenon::ui
