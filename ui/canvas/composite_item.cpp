#include "ui/canvas/composite_item.hpp"

#include <QPainter>
#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

constexpr double kFrameTitleHeight = 26;
constexpr QMarginsF kFrameMargins(4, kFrameTitleHeight, 4, 10);

}  // namespace

CompositeItem::CompositeItem(const std::string& name, std::string key, CompositeItem* outer,
                             std::vector<NodeItem*> members)
    : key_(std::move(key)), outer_(outer), members_(std::move(members)), card_(name) {
  setZValue(-2);
}

StepNames CompositeItem::stepNames() const {
  StepNames names;
  for (const NodeItem* member : members_) names.push_back(member->name());
  return names;
}

void CompositeItem::showFace() {
  const auto troubled =
      std::ranges::find_if(members_, [](const NodeItem* member) { return member->face().blocked; });
  NodeFace face = (troubled != members_.end() ? *troubled : members_.back())->face();
  face.closedComposite = true;
  face.outputs.clear();
  face.summary =
      members_.size() == 1 ? tr("1 step") : tr("%n steps", nullptr, static_cast<int>(members_.size()));
  face.inputs = members_.front()->face().inputs.empty() ? std::vector<NodeFace::Port>()
                                                        : std::vector{NodeFace::Port{0, {}, true}};
  face.hasOutput = members_.back()->face().hasOutput;
  card_.setFace(std::move(face));
}

void CompositeItem::surround(const QRectF& contents) {
  card_.setPos(members_.front()->pos());
  if (contents + kFrameMargins == frame_) return;
  prepareGeometryChange();
  frame_ = contents + kFrameMargins;
}

QRectF CompositeItem::titleRect() const {
  return {frame_.topLeft(), QSizeF(frame_.width(), kFrameTitleHeight)};
}

QRectF CompositeItem::chevronRect() const { return {frame_.topLeft() + QPointF(8, 5), QSizeF(16, 16)}; }

bool CompositeItem::isHandleAt(QPointF point) const {
  return isClosed() ? card_.sceneBoundingRect().contains(point) : isVisible() && titleRect().contains(point);
}

bool CompositeItem::isToggleAt(QPointF point) const {
  return isClosed() ? card_.isTileAt(point) : (chevronRect() + (QMarginsF() + 4)).contains(point);
}

void CompositeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) {
  paintBox(*painter, frame_, 12, tint(Role::Muted, 0.06), tint(Role::Outline, 0.5));
  paintIcon(*painter, chevronRect(), "chevron", color(Role::Muted));
  paintLine(*painter, titleRect().adjusted(28, 0, -8, 0), toQt(card_.name()),
            unscaledFont(TextStyle::SmallStrong), color(Role::Muted));
}

}  // namespace tenon::ui
