#include "ui/results/rows_grid.hpp"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

#include "ui/results/figure_table.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"
#include "ui/theme/table_look.hpp"

namespace tenon::ui {
namespace {

constexpr qsizetype kLongestCellShown = 400;
constexpr int kRowsMeasured = 40;

/// A cell as it is drawn. Each space at either end of the text has become a dot.
struct CellLook {
  QString text;
  qsizetype leadingSpaces = 0;
  qsizetype trailingSpaces = 0;
  Role role = Role::Text;
  bool isWord = false;  ///< It describes the cell, and is not its text.
};

CellLook lookOf(const QModelIndex& index) {
  const QVariant loaded = index.data(RowsModel::kStateRole);
  if (!loaded.isValid()) return {.text = "…", .role = Role::Muted};
  const auto state = static_cast<CellState>(loaded.toInt());
  if (state == CellState::Null) return {.text = RowsGrid::tr("null"), .role = Role::Muted, .isWord = true};
  if (state == CellState::Failed)
    return {.text = RowsGrid::tr("failed"), .role = Role::Error, .isWord = true};
  CellLook look{.text = index.data().toString().left(kLongestCellShown)};
  if (look.text.isEmpty()) return {.text = "\"\"", .role = Role::Muted};
  QString& text = look.text.replace('\n', u'¶');
  while (look.leadingSpaces < text.size() && text[look.leadingSpaces].isSpace())
    text[look.leadingSpaces++] = u'·';
  for (qsizetype last = text.size() - 1; text[last].isSpace(); --last, ++look.trailingSpaces)
    text[last] = u'·';
  return look;
}

class CellDelegate : public FigureDelegate {
 public:
  explicit CellDelegate(RowsGrid* grid) : FigureDelegate(grid), grid_(*grid) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return {std::min(option.fontMetrics.horizontalAdvance(lookOf(index).text) + 2 * px(kFigurePadding) + 2,
                     px(360)),
            px(24)};
  }

 private:
  void paintContent(QPainter& painter, const QRect& area, const QModelIndex& index) const override {
    if (grid_.rows().isStale()) painter.setOpacity(0.45);
    const CellLook look = lookOf(index);
    const auto markSpaces = [&](qsizetype first, qsizetype count) {
      if (count == 0) return;
      const auto edge = [&](qsizetype length) {
        return area.left() + grid_.fontMetrics().horizontalAdvance(look.text.left(length));
      };
      paintBox(painter,
               QRectF(QPointF(edge(first) - 1, area.top() + px(4)),
                      QPointF(edge(first + count) + 2, area.bottom() - px(3))),
               2, tint(Role::Warning, 0.3));
    };
    markSpaces(0, look.leadingSpaces);
    markSpaces(look.text.size() - look.trailingSpaces, look.trailingSpaces);
    QFont cellFont = grid_.font();
    cellFont.setItalic(look.isWord);
    paintLine(painter, area, look.text, cellFont, color(look.role),
              Qt::Alignment(index.data(Qt::TextAlignmentRole).toInt()));
  }

  const RowsGrid& grid_;
};

/// The column's name over its type.
class TypedHeader : public QHeaderView {
 public:
  TypedHeader() : QHeaderView(Qt::Horizontal) {
    setResizeContentsPrecision(kRowsMeasured);
    setSectionsClickable(true);
  }

 private:
  QVariant about(int section, int role) const { return model()->headerData(section, Qt::Horizontal, role); }

  QSize sectionSizeFromContents(int section) const override {
    const int name = QFontMetrics(ui::font(TextStyle::Strong))
                         .horizontalAdvance(about(section, Qt::DisplayRole).toString());
    return {std::clamp(name + 2, px(64), px(336)) + 2 * px(kFigurePadding), px(40)};
  }

  void paintSection(QPainter* painter, const QRect& rect, int section) const override {
    painter->fillRect(rect, color(Role::Surface));
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, color(Role::Divider));
    const QRect area = paddedCell(rect);
    const Qt::Alignment alignment(about(section, Qt::TextAlignmentRole).toInt());
    paintLine(*painter, QRect(area.left(), px(3), area.width(), px(18)),
              about(section, Qt::DisplayRole).toString(), ui::font(TextStyle::Strong), color(Role::Text),
              alignment);
    const QString type = about(section, RowsModel::kTypeRole).toString();
    const QRect typeLine(area.left(), px(20), area.width(), px(15));
    const QVariant order = about(section, RowsModel::kOrderRole);
    paintLine(*painter, typeLine, type, ui::font(TextStyle::Small), color(Role::Muted), alignment);
    if (!order.isValid()) return;
    const int before = QFontMetrics(ui::font(TextStyle::Small)).horizontalAdvance(type) + px(4);
    const int left =
        alignment.testFlag(Qt::AlignRight) ? area.right() - before - px(14) : area.left() + before;
    paintIcon(*painter, QRect(left, typeLine.top(), px(14), px(14)),
              order.toInt() == Qt::AscendingOrder ? "sort-up" : "sort-down", color(Role::Accent));
  }
};

class RowNumbers : public QHeaderView {
 public:
  RowNumbers() : QHeaderView(Qt::Vertical) { setSectionsClickable(true); }

  /// As wide as the last number, and no other is measured.
  QSize sizeHint() const override {
    const int digits = QFontMetrics(ui::font(TextStyle::Small)).horizontalAdvance(numberOf(count() - 1));
    return {std::max(digits, px(24)) + px(kFigurePadding) + px(6), 0};
  }

 private:
  QString numberOf(int section) const { return model()->headerData(section, Qt::Vertical).toString(); }

  void paintSection(QPainter* painter, const QRect& rect, int section) const override {
    painter->fillRect(rect, color(Role::Surface));
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, tint(Role::Divider, 0.6));
    paintLine(*painter, rect.adjusted(0, 0, -px(4), 0), numberOf(section), ui::font(TextStyle::Small),
              color(Role::Muted), Qt::AlignRight);
  }
};

}  // namespace

RowsGrid::RowsGrid(PagedRows& rows) : rows_(rows), model_(new RowsModel(rows, this)) {
  named(this, "results.rows", tr("Rows"));
  setHorizontalHeader(named(new TypedHeader, "results.rows.header", tr("Columns")));
  setVerticalHeader(named(new RowNumbers, "results.rows.numbers", tr("Row numbers")));
  setItemDelegate(new CellDelegate(this));
  setModel(model_);
  applyTableLook(*this);
  verticalHeader()->show();
  setSelectionMode(ContiguousSelection);
  // A click on a column's name sorts, and so does not select.
  disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);
  disconnect(horizontalHeader(), &QHeaderView::sectionEntered, this, nullptr);
  connect(model_, &RowsModel::columnsChanged, this, &QTableView::resizeColumnsToContents);
  connect(model_, &RowsModel::modelReset, this, &QTableView::scrollToTop);
  connect(&rows, &PagedRows::changed, this, [this] {
    viewport()->update();
    askForRowsInView();
  });
  connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &RowsGrid::askForRowsInView);
  // The row numbers widen when the count comes, which must not push the last column out of view.
  connect(horizontalScrollBar(), &QScrollBar::rangeChanged, this, [this, oldEnd = 0](int, int end) mutable {
    if (oldEnd > 0 && horizontalScrollBar()->value() == oldEnd) horizontalScrollBar()->setValue(end);
    oldEnd = end;
  });
}

void RowsGrid::askForRowsInView() {
  const std::uint64_t first = model_->firstRow() + verticalScrollBar()->value();
  rows_.want({first, first + viewport()->height() / px(24) + 1});
}

void RowsGrid::goToRow(std::uint64_t row) {
  if (rows_.extent() == 0) return;
  const QModelIndex cell =
      model_->index(model_->reach(std::min(row, rows_.extent() - 1)), std::max(currentIndex().column(), 0));
  updateGeometries();
  selectionModel()->setCurrentIndex(cell, QItemSelectionModel::ClearAndSelect);
  scrollTo(cell, PositionAtTop);
  askForRowsInView();
}

void RowsGrid::scrollToLastColumn() {
  updateGeometries();
  horizontalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
}

std::optional<CellRange> RowsGrid::selectedCells() const {
  const QItemSelection selection = selectionModel()->selection();
  if (selection.isEmpty()) return std::nullopt;
  QRect box;
  for (const QItemSelectionRange& range : selection)
    box |= QRect(range.left(), range.top(), range.width(), range.height());
  const std::uint64_t first = model_->firstRow() + box.top();
  return CellRange{{first, first + box.height()},
                   static_cast<std::size_t>(box.left()),
                   static_cast<std::size_t>(box.width())};
}

// QTableView's own lists every selected cell for a screen reader, and there may be a hundred million.
void RowsGrid::selectionChanged(const QItemSelection& /*selected*/, const QItemSelection& /*deselected*/) {
  viewport()->update();
}

// The same keys mean other things in the window's menus.
bool RowsGrid::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride && actionFor(*static_cast<QKeyEvent*>(event)) != nullptr) {
    event->accept();
    return true;
  }
  return QTableView::event(event);
}

void RowsGrid::keyPressEvent(QKeyEvent* event) {
  if (QAction* action = actionFor(*event)) return action->trigger();
  QTableView::keyPressEvent(event);
}

QAction* RowsGrid::actionFor(const QKeyEvent& key) const {
  for (QAction* action : actions())
    if (action->shortcuts().contains(QKeySequence(key.keyCombination()))) return action;
  return nullptr;
}

}  // namespace tenon::ui
