// What the canvas asks or says at a point of the scene. A question closes when the document changes.
#pragma once

#include <QGraphicsView>
#include <QMenu>

#include "ui/canvas/graph_scene.hpp"

namespace tenon::ui {

/// A wire that has a source and is looking for a reader.
struct LooseWire {
  std::string source;
  std::optional<InputPort> lifted = std::nullopt;  ///< Where it was, if it is not a new one.
};

/// For a new step on `wire`, centred on `point`.
Site siteOn(const WireItem& wire, QPointF point);

class Prompts : public QObject {
  Q_OBJECT

 public:
  Prompts(GraphScene& scene, QGraphicsView& view) : scene_(scene), view_(view) {}

  /// Says why a gesture was refused, if it was.
  void explain(const Outcome& outcome, QPointF point);
  /// Asks which step to add at `site`, among those that fit there.
  void quickAdd(const Site& site, QPointF point);
  /// Without a slot the wire takes the first free input. If there is none, it offers a Join or a Flatten.
  void landWire(const LooseWire& wire, InputPort port, QPointF point);
  /// Asks which step the wire should go to.
  void chooseReader(const LooseWire& wire, QPointF point);
  /// Asks which wire the step should go on.
  void chooseWire(const std::string& step, QPointF point);

 Q_SIGNALS:
  void stepAdded();

 private:
  QPoint onScreen(QPointF point) const;
  void adopt(QWidget* popup);
  QMenu* makeMenu(const QString& objectName, const QString& title);
  void popUp(QMenu* menu, QPointF point) const;
  void offerToCombine(const std::string& dragged, const std::string& other, QPointF point);

  GraphScene& scene_;
  QGraphicsView& view_;
};

}  // namespace tenon::ui
