#include "ui/canvas/node_item.hpp"

#include <QPainter>
#include <QStyleOptionGraphicsItem>
#include <QTextLayout>
#include <algorithm>

#include "core/pipeline/layout.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

constexpr double kPortRadius = 5;
constexpr double kPortReach = 12;
constexpr double kPortPitch = 20;
constexpr int kStatusLines = 4;
constexpr double kOutputPitch = kOutputHeight;
/// Below this zoom no letter or icon can be made out.
constexpr double kLegibleZoom = 0.2;
constexpr QRectF kTile(14, 12, 28, 28);
constexpr double kTitleLeft = 50;
constexpr double kTitleWidth = kNodeWidth - kTitleLeft - 12;

bool isWithinReach(QPointF port, QPointF point) { return QLineF(port, point).length() <= kPortReach; }

/// Breaks `text` into lines, and ends the last with an ellipsis if there would be more.
QString wrapStatus(const QString& text, const QFont& font, double width) {
  QTextLayout layout(text.simplified(), font);
  QStringList lines;
  layout.beginLayout();
  for (QTextLine line = layout.createLine(); line.isValid() && lines.size() < kStatusLines;
       line = layout.createLine()) {
    line.setLineWidth(width);
    const QString words =
        layout.text().mid(line.textStart(), lines.size() + 1 < kStatusLines ? line.textLength() : -1);
    lines.append(QFontMetricsF(font).elidedText(words.trimmed(), Qt::ElideRight, width));
  }
  layout.endLayout();
  return lines.join('\n');
}

}  // namespace

Position positionOf(QPointF corner) { return {qRound(corner.x()), qRound(corner.y())}; }

Position positionAround(QPointF centre) { return positionOf(centre - QPointF(kNodeWidth, kNodeHeight) / 2); }

NodeItem::NodeItem(std::string name) : name_(std::move(name)) { setFlag(ItemIsSelectable); }

void NodeItem::setFace(NodeFace face) {
  if (face == face_) return;
  prepareGeometryChange();
  face_ = std::move(face);
  const QFontMetricsF metrics(unscaledFont(TextStyle::Small));
  wrappedStatus_ = face_.blocked
                       ? wrapStatus(face_.status, unscaledFont(TextStyle::Small), statusRect().width())
                       : QString();
  statusHeight_ = face_.blocked ? metrics.size(0, wrappedStatus_).height() : metrics.height();
  const double portsHeight = kPortPitch * static_cast<double>(face_.inputs.size()) + 16;
  body_ = {0, 0, kNodeWidth,
           std::max(std::round(kNodeHeight + statusHeight_ - metrics.height()), portsHeight)};
  if (!face_.outputs.empty()) body_.adjust(0, 0, 0, kOutputPitch * static_cast<double>(face_.outputs.size()));
  update();
}

void NodeItem::setTargeted(bool targeted) {
  if (std::exchange(targeted_, targeted) != targeted) update();
}

QPointF NodeItem::portCentre(std::size_t index) const {
  const double span = kPortPitch * (static_cast<double>(face_.inputs.size()) - 1);
  return {0, std::max((kNodeHeight - span) / 2, 18.0) + kPortPitch * static_cast<double>(index)};
}

QRectF NodeItem::outputLine(std::size_t index) const {
  return {0, body_.bottom() - 4 - kOutputPitch * static_cast<double>(face_.outputs.size() - index),
          kNodeWidth, kOutputPitch};
}

QPointF NodeItem::outputPoint(std::string_view tag) const {
  for (std::size_t index = 0; index < face_.outputs.size(); ++index)
    if (face_.outputs[index].tag == tag) return pos() + QPointF(kNodeWidth, outputLine(index).center().y());
  return pos() + QPointF(kNodeWidth, kNodeHeight / 2.0);
}

std::string NodeItem::tagAt(QPointF point) const {
  for (std::size_t index = 0; index < face_.outputs.size(); ++index)
    if (outputLine(index).adjusted(0, 0, kPortReach, 0).contains(point - pos()))
      return face_.outputs[index].tag;
  return {};
}

QPointF NodeItem::inputPoint(std::optional<std::size_t> slot) const {
  const auto port = std::ranges::find(face_.inputs, slot, &NodeFace::Port::slot);
  return pos() + portCentre(static_cast<std::size_t>(port - face_.inputs.begin()));
}

bool NodeItem::isTileAt(QPointF point) const { return kTile.contains(point - pos()); }

std::optional<OutputPort> NodeItem::outputAt(QPointF point) const {
  const std::string tag = tagAt(point);
  if ((tag.empty() && !face_.hasOutput) || !isWithinReach(outputPoint(tag), point)) return std::nullopt;
  return OutputPort{name_, tag};
}

std::optional<InputPort> NodeItem::inputAt(QPointF point) const {
  const auto distance = [&](const NodeFace::Port& port) {
    return QLineF(inputPoint(port.slot), point).length();
  };
  const auto nearest = std::ranges::min_element(face_.inputs, {}, distance);
  if (nearest == face_.inputs.end() || distance(*nearest) > kPortReach) return std::nullopt;
  return InputPort{name_, nearest->slot};
}

QRectF NodeItem::boundingRect() const { return body_.adjusted(-kPortReach, -1, kPortReach, 1); }

QRectF NodeItem::statusRect() const {
  return {kTile.left(), 50, kNodeWidth - kTile.left() - 32, statusHeight_};
}

void NodeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) {
  const double zoom = QStyleOptionGraphicsItem::levelOfDetailFromTransform(painter->worldTransform());
  const bool marked = isSelected() || targeted_;
  const QColor outline = marked                            ? color(Role::Accent)
                         : face_.statusRole == Role::Error ? color(Role::Error)
                                                           : tint(Role::Outline, 0.7);
  if (zoom < kLegibleZoom) {
    painter->setRenderHint(QPainter::Antialiasing, false);
    painter->fillRect(body_, outline);
    return painter->fillRect(body_ - (QMarginsF() + (marked ? 2 : 1) / zoom), color(Role::Surface));
  }
  paintBox(*painter, body_, 8, color(Role::Surface), outline, marked ? 2 : 1);
  if (targeted_) paintBox(*painter, body_, 8, tint(Role::Accent, 0.1));
  if (zoom < kDetailedZoom) return paintSimply(*painter);
  paintDetails(*painter);
  paintOutputLines(*painter);
  paintPorts(*painter);
}

void NodeItem::paintTile(QPainter& painter, const QRectF& tile) const {
  if (!face_.closedComposite) return paintStepTile(painter, tile, face_.type);
  paintBox(painter, tile, 6, tint(Role::Accent));
  paintIcon(painter, tile - (QMarginsF() + 6), "unfold", color(Role::Accent));
}

void NodeItem::paintSimply(QPainter& painter) const {
  QFont large = unscaledFont(TextStyle::Strong);
  large.setPixelSize(20);
  if (face_.problems.isEmpty())
    paintTile(painter, kTile.translated(0, 12));
  else
    paintIcon(painter, kTile.translated(0, 12) + (QMarginsF() + 2), face_.badge, color(face_.badgeRole));
  const QRectF room(kTitleLeft, 0, kTitleWidth + 8, kNodeHeight);
  const QString name = toQt(name_);
  constexpr int kWrapped = Qt::TextWordWrap | static_cast<int>(Qt::AlignVCenter);
  if (!room.contains(QFontMetricsF(large).boundingRect(room, kWrapped, name)))
    return paintLine(painter, room, name, large, color(Role::Text));
  painter.setFont(large);
  painter.setPen(color(Role::Text));
  painter.drawText(room, kWrapped, name);
}

void NodeItem::paintDetails(QPainter& painter) const {
  const QFont small = unscaledFont(TextStyle::Small);
  paintTile(painter, kTile);
  paintLine(painter, {kTitleLeft, 9, kTitleWidth, 18}, toQt(name_), unscaledFont(TextStyle::Strong),
            color(Role::Text));
  paintLine(painter, {kTitleLeft, 27, kTitleWidth, 15}, face_.summary, small, color(Role::Muted));
  if (face_.percent) {
    const QRectF track(kTile.left(), statusRect().bottom() + 3, kNodeWidth - 2 * kTile.left(), 3);
    paintBox(painter, track, 1.5, tint(Role::Accent, 0.2));
    paintBox(painter, {track.topLeft(), QSizeF(track.width() * *face_.percent / 100, 3)}, 1.5,
             color(Role::Accent));
  }
  if (face_.blocked) {
    painter.setFont(small);
    painter.setPen(color(face_.statusRole));
    painter.drawText(statusRect(), Qt::TextDontClip, wrappedStatus_);
  } else {
    paintLine(painter, statusRect(), face_.status, small, tint(face_.statusRole, face_.stale ? 0.45 : 1));
  }
  if (!face_.badge.isEmpty())
    paintIcon(painter, {kNodeWidth - 28, 50, 16, 16}, face_.badge, color(face_.badgeRole));
}

void NodeItem::paintOutputLines(QPainter& painter) const {
  const QFont small = unscaledFont(TextStyle::Small);
  for (std::size_t index = 0; index < face_.outputs.size(); ++index) {
    const NodeFace::Output& output = face_.outputs[index];
    const QRectF line = outputLine(index);
    if (output.previewed) paintBox(painter, line.adjusted(6, 1, -8, -1), 4, tint(Role::Accent));
    const QString count = output.rows ? rowsText(*output.rows) : QString();
    const QRectF room = line.adjusted(kTile.left(), 0, -kTile.left(), 0);
    const bool warns = output.holdsErrors && output.rows.value_or(0) > 0;
    paintLine(painter, room.adjusted(0, 0, -QFontMetricsF(small).horizontalAdvance(count) - 8, 0),
              toQt(output.tag), unscaledFont(TextStyle::SmallStrong),
              color(warns ? Role::Warning : Role::Text));
    paintLine(painter, room, count, small, tint(warns ? Role::Warning : Role::Muted, face_.stale ? 0.45 : 1),
              Qt::AlignRight);
  }
}

void NodeItem::paintPorts(QPainter& painter) const {
  const QColor ink = color(isSelected() ? Role::Accent : Role::Outline);
  const auto dot = [&](QPointF centre, double radius, bool filled) {
    const QRectF rect(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    paintBox(painter, rect, radius, filled ? ink : color(Role::Surface), ink, 1.5);
    return rect;
  };
  for (std::size_t index = 0; index < face_.inputs.size(); ++index) {
    const NodeFace::Port& port = face_.inputs[index];
    if (!port.letter.isEmpty())
      paintLine(painter, dot(portCentre(index), 8, port.wired), port.letter,
                unscaledFont(TextStyle::SmallStrong), port.wired ? color(Role::Surface) : ink,
                Qt::AlignHCenter);
    else if (!port.slot && index > 0)
      paintIcon(painter, dot(portCentre(index), 6, false), "plus", ink);
    else
      dot(portCentre(index), kPortRadius, port.wired);
  }
  if (face_.hasOutput) dot(outputPoint() - pos(), kPortRadius, false);
  for (const NodeFace::Output& output : face_.outputs)
    dot(outputPoint(output.tag) - pos(), kPortRadius, false);
}

}  // namespace tenon::ui
