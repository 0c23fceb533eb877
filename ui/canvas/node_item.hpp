#pragma once

#include <QGraphicsItem>

#include "ui/canvas/node_face.hpp"
#include "ui/document/graph_gestures.hpp"

namespace tenon::ui {

inline constexpr int kGridPitch = 16;
/// Below this zoom a node is its icon and its name.
inline constexpr double kDetailedZoom = 0.5;

Position positionOf(QPointF corner);
/// For a node whose middle is at `centre`.
Position positionAround(QPointF centre);

/// Paints one step and knows where its ports are. Points are in the scene's coordinates.
class NodeItem : public QGraphicsObject {
  Q_OBJECT

 public:
  enum : int {
    Type = UserType + 1
  };  // NOLINT(performance-enum-size): the form that qgraphicsitem_cast reads.

  explicit NodeItem(std::string name);

  const std::string& name() const { return name_; }
  const NodeFace& face() const { return face_; }
  void setFace(NodeFace face);
  /// Marks the node that a dragged wire would land on.
  void setTargeted(bool targeted);

  /// That of the main output for a tag that the node does not show.
  QPointF outputPoint(std::string_view tag = {}) const;
  QPointF inputPoint(std::optional<std::size_t> slot) const;
  bool isTileAt(QPointF point) const;
  bool isOutputAt(QPointF point) const { return outputAt(point).has_value(); }
  std::optional<OutputPort> outputAt(QPointF point) const;
  /// The tag of the output whose line is at `point`; empty if there is none.
  std::string tagAt(QPointF point) const;
  std::optional<InputPort> inputAt(QPointF point) const;

  int type() const override { return Type; }
  QRectF boundingRect() const override;
  void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

 private:
  QPointF portCentre(std::size_t index) const;
  QRectF statusRect() const;
  QRectF outputLine(std::size_t index) const;
  void paintOutputLines(QPainter& painter) const;
  void paintTile(QPainter& painter, const QRectF& tile) const;
  void paintSimply(QPainter& painter) const;
  void paintDetails(QPainter& painter) const;
  void paintPorts(QPainter& painter) const;

  std::string name_;
  NodeFace face_;
  QRectF body_;
  QString wrappedStatus_;
  double statusHeight_ = 0;
  bool targeted_ = false;
};

}  // namespace tenon::ui
