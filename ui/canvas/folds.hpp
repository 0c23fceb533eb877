// Which composites are closed, and so what stands for each step. This is view state: it changes no byte.
#pragma once

#include <QGraphicsScene>
#include <map>
#include <memory>
#include <set>

#include "ui/canvas/composite_item.hpp"

namespace tenon::ui {

using NodesByName = std::map<std::string, NodeItem*, std::less<>>;

class Folds {
 public:
  /// Makes the items anew. Composites that were closed stay so.
  void show(const Document& graph, const NodesByName& nodes, QGraphicsScene& scene);
  void forget() { closed_.clear(); }
  /// It takes effect at the next `show`.
  void toggle(const CompositeItem& composite);
  /// Fits the frames to where the nodes are now.
  void surroundMembers() const;

  /// Each ahead of those inside it.
  const std::vector<std::unique_ptr<CompositeItem>>& composites() const { return composites_; }
  CompositeItem* handleAt(QPointF point) const;
  /// The closed composite that hides a node, or else the innermost around it. Null if there is none.
  CompositeItem* around(const NodeItem* node) const;

 private:
  std::vector<std::unique_ptr<CompositeItem>> composites_;
  std::map<const NodeItem*, CompositeItem*> around_;
  std::set<std::string> closed_;
};

}  // namespace tenon::ui
