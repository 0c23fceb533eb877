#pragma once

#include <QCoreApplication>

#include "ui/canvas/node_item.hpp"

namespace tenon::ui {

/// A composite: while open, a titled frame around its steps; while closed, one card in their stead.
class CompositeItem : public QGraphicsItem {
  Q_DECLARE_TR_FUNCTIONS(CompositeItem)

 public:
  /// `key` tells it from the others, edit after edit. `members` are at any depth, each after its inputs.
  CompositeItem(const std::string& name, std::string key, CompositeItem* outer,
                std::vector<NodeItem*> members);

  const std::string& key() const { return key_; }
  CompositeItem* outer() const { return outer_; }
  const std::vector<NodeItem*>& members() const { return members_; }
  StepNames stepNames() const;
  /// An item of its own, since it lies above the wires and the frame below them.
  NodeItem& card() { return card_; }
  bool isClosed() const { return card_.isVisible(); }

  /// Sums up the members' faces on the card.
  void showFace();
  /// Frames `contents`, and puts the card where the first member is.
  void surround(const QRectF& contents);
  /// The title, or the card: what selects and drags the whole.
  bool isHandleAt(QPointF point) const;
  /// The chevron that opens or closes it.
  bool isToggleAt(QPointF point) const;

  QRectF boundingRect() const override { return frame_; }
  void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

 private:
  QRectF titleRect() const;
  QRectF chevronRect() const;

  std::string key_;
  CompositeItem* outer_;
  std::vector<NodeItem*> members_;
  NodeItem card_;
  QRectF frame_;
};

}  // namespace tenon::ui
