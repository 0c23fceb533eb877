#include "ui/join/column_list.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <algorithm>

#include "ui/document/spec_text.hpp"
#include "ui/document/text.hpp"
#include "ui/join/join_words.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {
namespace {

QString typeMark(Type type) {
  switch (type) {
    case Type::Null: return "–";
    case Type::Bool: return "T/F";
    case Type::Int: return "123";
    case Type::Double: return "1.5";
    case Type::Text: return "abc";
    case Type::TextList: return "[ ]";
    case Type::Nested: return "{ }";
  }
  return {};
}

}  // namespace

class ColumnList::Painter : public QStyledItemDelegate {
 public:
  explicit Painter(ColumnList& list) : QStyledItemDelegate(&list), list_(list) {}

  QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {px(40), px(22)}; }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const Column& column = list_.shown_[index.row()];
    const bool focused = option.state.testFlag(QStyle::State_HasFocus);
    const bool marked = column.name == list_.marked_;
    const QRect box = option.rect.adjusted(px(4), 1, -px(4), -1);
    paintBox(*painter, box, px(4),
             column.isKey || marked
                 ? tint(Role::Accent)
                 : tint(Role::Muted, option.state.testFlag(QStyle::State_MouseOver) ? 0.1 : 0),
             tint(Role::Accent, focused || marked ? 1 : 0), focused ? 2 : 1);

    QRect rest = box.adjusted(px(6), 0, -px(6), 0);
    paintLine(*painter, rest, typeMark(column.type), ui::font(TextStyle::Small), color(Role::Muted));
    rest.setLeft(rest.left() + px(28));
    const double rate = list_.rateOf(column.name);
    if (rate > 0) {
      const QRect pill(rest.right() - px(42), rest.top() + px(2), px(46), rest.height() - px(4));
      paintBox(*painter, pill, pill.height() / 2.0, tint(Role::Matched, rate < 0.5 ? 0.14 : 1));
      paintLine(*painter, pill, JoinWords::percent(rate), ui::font(TextStyle::SmallStrong),
                color(rate < 0.5 ? Role::Matched : Role::Surface), Qt::AlignHCenter);
      rest.setRight(pill.left() - px(4));
    }
    const QFont nameFont = ui::font(TextStyle::Body);
    paintLine(*painter, rest, column.name, nameFont, color(column.isKey ? Role::Accent : Role::Text));
    rest.setLeft(rest.left() + QFontMetrics(nameFont).horizontalAdvance(column.name) + px(12));
    const int sampleWidth = QFontMetrics(ui::font(TextStyle::Code)).horizontalAdvance(column.sample);
    if (rate == 0 && rest.width() > std::min(sampleWidth, px(48)))
      paintLine(*painter, rest, column.sample, ui::font(TextStyle::Code), color(Role::Muted), Qt::AlignRight);
  }

 private:
  ColumnList& list_;
};

ColumnList::ColumnList() {
  setFrameShape(NoFrame);
  setItemDelegate(new Painter(*this));
  setUniformItemSizes(true);
  setSelectionMode(NoSelection);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  setAccessibleDescription(
      tr("Enter picks a column up. Left and Right go to another input, where Enter links it."));
  viewport()->setAttribute(Qt::WA_Hover);
  viewport()->setCursor(Qt::OpenHandCursor);
}

double ColumnList::rateOf(const QString& name) const { return rates_.contains(name) ? rates_.at(name) : 0; }

void ColumnList::showColumns(std::vector<Column> columns) {
  if (std::exchange(columns_, std::move(columns)) != columns_) fill();
}

void ColumnList::setFilter(const QString& text) {
  filter_ = text;
  fill();
}

void ColumnList::showRates(std::map<QString, double> rates) {
  if (std::exchange(rates_, std::move(rates)) == rates_) return;
  fill();
  const auto best = std::ranges::max_element(shown_, {}, [this](const Column& c) { return rateOf(c.name); });
  if (rates_.empty() || best == shown_.end()) return;
  setCurrentRow(static_cast<int>(best - shown_.begin()));
  scrollToItem(currentItem());
}

void ColumnList::mark(const QString& name) {
  if (std::exchange(marked_, name) != name) viewport()->update();
}

void ColumnList::fill() {
  const QString current = currentColumn();
  clear();
  shown_ = columns_;
  std::erase_if(
      shown_, [this](const Column& c) { return !c.isKey && !c.name.contains(filter_, Qt::CaseInsensitive); });
  std::ranges::stable_partition(shown_, &Column::isKey);
  for (const Column& column : shown_) {
    auto* item = new QListWidgetItem(column.name, this);
    QStringList facts{column.name, specText(typeName(column.type))};
    if (!column.sample.isEmpty()) facts.append(tr("such as %1").arg(column.sample));
    if (column.isKey) facts.append(tr("a key"));
    if (const double rate = rateOf(column.name); rate > 0)
      facts.append(tr("matches about %1").arg(JoinWords::percent(rate)));
    item->setData(Qt::AccessibleTextRole, facts.join(", "));
    item->setToolTip(plainTip(facts.join(", ")));
    if (column.name == current) setCurrentItem(item);
  }
  scrollToTop();
}

QString ColumnList::columnAt(QPoint global) const {
  const QPoint point = viewport()->mapFromGlobal(global);
  const QListWidgetItem* item = viewport()->rect().contains(point) ? itemAt(point) : nullptr;
  return item != nullptr ? item->text() : QString();
}

QString ColumnList::currentColumn() const {
  return currentItem() != nullptr ? currentItem()->text() : QString();
}

std::optional<int> ColumnList::heightOf(const QString& name) const {
  const auto found = std::ranges::find(shown_, name, &Column::name);
  if (found == shown_.end()) return std::nullopt;
  const int middle = visualItemRect(item(static_cast<int>(found - shown_.begin()))).center().y() + 1;
  return std::clamp(middle, 0, viewport()->height());
}

void ColumnList::mousePressEvent(QMouseEvent* event) {
  pressedAt_ = event->globalPosition().toPoint();
  pressed_ = event->button() == Qt::LeftButton ? columnAt(pressedAt_) : QString();
  QListWidget::mousePressEvent(event);
}

void ColumnList::mouseMoveEvent(QMouseEvent* event) {
  if (pressed_.isEmpty()) return;
  const QPoint global = event->globalPosition().toPoint();
  dragging_ = dragging_ || (global - pressedAt_).manhattanLength() >= QApplication::startDragDistance();
  if (dragging_) Q_EMIT dragged(pressed_, global);
}

void ColumnList::mouseReleaseEvent(QMouseEvent* event) {
  pressed_.clear();
  QListWidget::mouseReleaseEvent(event);
  if (std::exchange(dragging_, false)) Q_EMIT dropped(event->globalPosition().toPoint());
}

bool ColumnList::event(QEvent* event) {
  const auto* key = dynamic_cast<QKeyEvent*>(event);
  // Here Delete unlinks a column, and must not reach the command that deletes the step.
  if (event->type() == QEvent::ShortcutOverride && key != nullptr && key->key() == Qt::Key_Delete) {
    event->accept();
    return true;
  }
  return QListWidget::event(event);
}

void ColumnList::keyPressEvent(QKeyEvent* event) {
  switch (event->key()) {
    case Qt::Key_Escape: pressed_.clear(); return event->ignore();
    case Qt::Key_Left: return Q_EMIT steppedAside(-1);
    case Qt::Key_Right: return Q_EMIT steppedAside(1);
    case Qt::Key_Delete: return Q_EMIT unlinkRequested(currentColumn());
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Space: return Q_EMIT chosen(currentColumn());
    default: QListWidget::keyPressEvent(event);
  }
}

}  // namespace tenon::ui
