// Mirrors the document as items. Anything that outlives an edit refers to a node by name, never by pointer.
#pragma once

#include <QGraphicsScene>
#include <map>

#include "ui/canvas/node_item.hpp"
#include "ui/canvas/wire_item.hpp"

namespace tenon::ui {

class GraphScene : public QGraphicsScene {
  Q_OBJECT

 public:
  GraphScene(PipelineDocument& document, LiveResults& results, QObject* parent);
  ~GraphScene() override;

  NodeItem* node(std::string_view name) const;
  NodeItem* nodeAt(QPointF point) const;
  WireItem* wireInto(const InputPort& port) const;
  std::vector<InputPort> selectedWires() const;

 protected:
  void mouseMoveEvent(QGraphicsSceneMouseEvent* event) override;
  void mouseReleaseEvent(QGraphicsSceneMouseEvent* event) override;

 private:
  void showGraph();
  void showFaces();
  void showSelection();
  void routeWires();
  void publishSelection();
  void commitMoves();

  PipelineDocument& document_;
  LiveResults& results_;
  std::map<std::string, NodeItem*, std::less<>> nodes_;
  std::vector<WireItem*> wires_;
  bool moving_ = false;
  bool mirroring_ = false;  ///< While set, changes of selection come from the document and need not go back.
};

}  // namespace tenon::ui
