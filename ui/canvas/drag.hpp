#pragma once

#include <QPointF>

namespace tenon::ui {

/// What the left button does from its press to its release. Points are in the scene's coordinates. The canvas
/// destroys a drag before any change of the document reaches the scene, so a drag may point to items.
class Drag {
 public:
  Drag() = default;
  Drag(const Drag&) = delete;
  Drag& operator=(const Drag&) = delete;
  virtual ~Drag() = default;

  virtual void moveTo(QPointF point) = 0;
  /// The release, once the pointer has truly moved.
  virtual void drop(QPointF point) = 0;
  /// The release, if it has not.
  virtual void click() {}
};

}  // namespace tenon::ui
