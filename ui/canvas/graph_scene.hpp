// Mirrors the document as items. Anything that outlives an edit refers to a node by name, never by pointer.
#pragma once

#include <QGraphicsScene>

#include "ui/canvas/folds.hpp"
#include "ui/canvas/wire_item.hpp"

namespace tenon::ui {

class GraphScene : public QGraphicsScene {
  Q_OBJECT

 public:
  GraphScene(PipelineDocument& document, LiveResults& results, Runner& runner, QObject* parent);

  PipelineDocument& document() const { return document_; }
  LiveResults& results() const { return results_; }
  /// While the text does not parse, the scene keeps the last graph that did, and nothing may edit it.
  bool isFrozen() const { return !document_.graph().parsed; }
  const Folds& folds() const { return folds_; }
  /// What the graph covers.
  QRectF area() const { return area_; }

  NodeItem* node(std::string_view name) const;
  /// A step's node, or the card of the closed composite that hides it.
  NodeItem* standIn(std::string_view name) const;
  /// Nodes and cards, each after its inputs.
  const std::vector<NodeItem*>& shownNodes() const { return shown_; }
  /// The one step of a node, or all those behind a card.
  StepNames stepsOf(const NodeItem& shown) const;
  /// Of a step; never a card.
  NodeItem* nodeAt(QPointF point) const;

  const std::vector<WireItem*>& wires() const { return wires_; }
  WireItem* wireInto(const InputPort& port) const;
  /// The nearest wire within `reach`, leaving out those of the step `apartFrom`.
  WireItem* wireNear(QPointF point, double reach, std::string_view apartFrom = {}) const;
  std::vector<InputPort> selectedWires() const;
  /// Selects this wire and nothing else; null selects nothing.
  void selectOnly(WireItem* wire);
  void toggleSelected(WireItem& wire);

  void toggle(const CompositeItem& composite);
  /// Marks what a drag would land on. Either may be null.
  void target(const NodeItem* node, const WireItem* wire);
  /// Makes wires and frames follow nodes that have moved.
  void followNodes();
  /// Takes back whatever a drag has moved, hidden or marked.
  void restore();
  /// Paints the graph as it looks with nothing selected.
  void renderPlain(QPainter& painter, const QRectF& target, const QRectF& source);

 Q_SIGNALS:
  /// Nodes have come, gone or moved.
  void arranged();
  /// After any change of the selected steps or wires, or of the graph.
  void selectionShown();

 private:
  void showDocument();
  void showNodes();
  void showWires();
  void showFolds();
  void showFaces();
  void showSelection(const StepNames& names);

  PipelineDocument& document_;
  LiveResults& results_;
  NodeProgress progress_;
  SharedDocument graph_;
  std::vector<Position> positions_;
  NodesByName nodes_;
  std::vector<NodeItem*> shown_;
  std::vector<WireItem*> wires_;
  Folds folds_;
  QRectF area_;
};

}  // namespace tenon::ui
