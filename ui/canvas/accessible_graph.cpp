#include "ui/canvas/accessible_graph.hpp"

#include <QAccessibleWidget>
#include <algorithm>

#include "ui/canvas/canvas.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

class AccessibleNode : public QAccessibleObject, public QAccessibleActionInterface {
 public:
  using QAccessibleObject::QAccessibleObject;

  QAccessible::Role role() const override { return QAccessible::ListItem; }
  QAccessibleInterface* parent() const override { return QAccessible::queryAccessibleInterface(&canvas()); }
  QWindow* window() const override { return parent()->window(); }
  int childCount() const override { return 0; }
  QAccessibleInterface* child(int) const override { return nullptr; }
  int indexOfChild(const QAccessibleInterface*) const override { return -1; }

  QString text(QAccessible::Text kind) const override {
    if (kind == QAccessible::Name) return toQt(node().name());
    return kind == QAccessible::Description ? node().face().description().replace('\n', ", ") : QString();
  }

  QRect rect() const override {
    const QRect area = canvas().mapFromScene(node().sceneBoundingRect()).boundingRect();
    return {canvas().viewport()->mapToGlobal(area.topLeft()), area.size()};
  }

  QAccessible::State state() const override {
    QAccessible::State state;
    state.focusable = state.selectable = true;
    state.selected = node().isSelected();
    state.focused = canvas().hasFocus() && canvas().currentNode() == &node();
    state.expandable = state.collapsed = node().face().closedComposite;
    state.disabled = canvas().graphScene().isFrozen();
    state.offscreen = !canvas().visibleArea().intersects(node().sceneBoundingRect());
    return state;
  }

  void* interface_cast(QAccessible::InterfaceType type) override {
    return type == QAccessible::ActionInterface ? static_cast<QAccessibleActionInterface*>(this) : nullptr;
  }
  QStringList actionNames() const override { return {setFocusAction()}; }
  QStringList keyBindingsForAction(const QString&) const override { return {}; }
  void doAction(const QString&) override {
    canvas().setFocus();
    canvas().graphScene().document().select(canvas().graphScene().stepsOf(node()));
  }

 private:
  NodeItem& node() const { return *qobject_cast<NodeItem*>(object()); }
  Canvas& canvas() const { return *qobject_cast<Canvas*>(node().scene()->parent()); }
};

class AccessibleCanvas : public QAccessibleWidget {
 public:
  explicit AccessibleCanvas(Canvas* canvas) : QAccessibleWidget(canvas, QAccessible::List) {}

  int childCount() const override { return static_cast<int>(children().size()); }
  QAccessibleInterface* child(int index) const override {
    return QAccessible::queryAccessibleInterface(children().value(index));
  }
  int indexOfChild(const QAccessibleInterface* child) const override {
    return static_cast<int>(children().indexOf(child->object()));
  }
  QAccessibleInterface* focusChild() const override {
    return canvas().hasFocus() ? QAccessible::queryAccessibleInterface(canvas().currentNode()) : nullptr;
  }

 private:
  Canvas& canvas() const { return *qobject_cast<Canvas*>(widget()); }

  /// The nodes, then the viewport, which holds the banner and the card for an empty pipeline.
  QObjectList children() const {
    const auto& nodes = canvas().graphScene().shownNodes();
    return QObjectList(nodes.begin(), nodes.end()) << canvas().viewport();
  }
};

QAccessibleInterface* makeAccessible(const QString&, QObject* object) {
  if (auto* canvas = qobject_cast<Canvas*>(object)) return new AccessibleCanvas(canvas);
  return qobject_cast<NodeItem*>(object) != nullptr ? new AccessibleNode(object) : nullptr;
}

}  // namespace

void installAccessibleGraph() { QAccessible::installFactory(makeAccessible); }

}  // namespace tenon::ui
