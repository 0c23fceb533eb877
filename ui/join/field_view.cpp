#include "ui/join/field_view.hpp"

#include <QKeyEvent>
#include <QPainter>

#include "ui/theme/table_look.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {

FieldView::FieldView() {
  applyTableLook(*this);
  setSelectionMode(SingleSelection);
  setEditTriggers(EditKeyPressed | AnyKeyPressed);
  connect(this, &QTableView::clicked, this, [this](const QModelIndex& cell) {
    if (cell.flags().testFlag(Qt::ItemIsEditable)) edit(cell);
  });
}

void FieldView::mousePressEvent(QMouseEvent* event) {
  held_ = target_ = event->button() == Qt::LeftButton ? rowAt(event->pos().y()) : -1;
  QTableView::mousePressEvent(event);
}

void FieldView::mouseMoveEvent(QMouseEvent* event) {
  const int row = rowAt(event->pos().y());
  if (held_ < 0 || row < 0 || !event->buttons().testFlag(Qt::LeftButton)) return;
  target_ = row;
  scrollTo(model()->index(row, 0));
  viewport()->update();
}

void FieldView::mouseReleaseEvent(QMouseEvent* event) {
  const int row = std::exchange(held_, -1);
  const int target = std::exchange(target_, -1);
  QTableView::mouseReleaseEvent(event);
  viewport()->update();
  if (row != target) Q_EMIT rowDropped(row, target);
}

void FieldView::keyPressEvent(QKeyEvent* event) {
  const bool upOrDown = event->key() == Qt::Key_Up || event->key() == Qt::Key_Down;
  if (!upOrDown || !event->modifiers().testFlag(Qt::AltModifier) || !currentIndex().isValid())
    return QTableView::keyPressEvent(event);
  Q_EMIT rowNudged(currentIndex().row(), event->key() == Qt::Key_Up ? -1 : 1);
}

void FieldView::paintEvent(QPaintEvent* event) {
  QTableView::paintEvent(event);
  if (held_ == target_) return;
  const int edge = rowViewportPosition(target_) + (target_ > held_ ? rowHeight(target_) : 0);
  QPainter(viewport()).fillRect(0, edge - 1, width(), 2, color(Role::Accent));
}

}  // namespace tenon::ui
