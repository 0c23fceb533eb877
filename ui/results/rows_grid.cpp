#include "ui/results/rows_grid.hpp"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "ui/theme/controls.hpp"
#include "ui/theme/table_look.hpp"

namespace tenon::ui {
namespace {

constexpr qsizetype kLongestCellShown = 400;
constexpr int kCellPadding = 12;
constexpr int kRowsMeasured = 40;

QRect paddedCell(const QRect& rect) { return rect.adjusted(px(kCellPadding), 0, -px(kCellPadding), 0); }

/// A cell as it is drawn. Each space at either end of the text has become a dot.
struct CellLook {
  QString text;
  qsizetype leadingSpaces = 0;
  qsizetype trailingSpaces = 0;
  Role role = Role::Text;
  bool isWord = false;  ///< It describes the cell, and is not its text.
};

CellLook lookOf(const QModelIndex& index) {
  const auto state = static_cast<CellState>(index.data(RowsModel::kStateRole).toInt());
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

class CellDelegate : public QStyledItemDelegate {
 public:
  explicit CellDelegate(RowsGrid* grid) : QStyledItemDelegate(grid), grid_(*grid) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return {std::min(option.fontMetrics.horizontalAdvance(lookOf(index).text) + 2 * px(kCellPadding) + 2,
                     px(360)),
            px(24)};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const QRect& cell = option.rect;
    painter->save();
    painter->setClipRect(cell);
    painter->fillRect(cell.left(), cell.bottom(), cell.width(), 1, tint(Role::Divider, 0.6));
    if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(cell, tint(Role::Accent));
    if (option.state.testFlag(QStyle::State_HasFocus))
      paintBox(*painter, cell, px(4), Qt::transparent, color(Role::Accent), 2);
    if (grid_.isStale()) painter->setOpacity(0.45);

    const CellLook look = lookOf(index);
    const QRect area = paddedCell(cell);
    const auto markSpaces = [&](qsizetype first, qsizetype count) {
      if (count == 0) return;
      const auto edge = [&](qsizetype length) {
        return area.left() + option.fontMetrics.horizontalAdvance(look.text.left(length));
      };
      paintBox(*painter,
               QRectF(QPointF(edge(first) - 1, area.top() + px(4)),
                      QPointF(edge(first + count) + 2, area.bottom() - px(3))),
               2, tint(Role::Warning, 0.3));
    };
    markSpaces(0, look.leadingSpaces);
    markSpaces(look.text.size() - look.trailingSpaces, look.trailingSpaces);
    QFont cellFont = option.font;
    cellFont.setItalic(look.isWord);
    paintLine(*painter, area, look.text, cellFont, color(look.role),
              Qt::Alignment(index.data(Qt::TextAlignmentRole).toInt()));
    painter->restore();
  }

 private:
  const RowsGrid& grid_;
};

/// The column's name over its type.
class TypedHeader : public QHeaderView {
 public:
  TypedHeader() : QHeaderView(Qt::Horizontal) { setResizeContentsPrecision(kRowsMeasured); }

 private:
  QVariant about(int section, int role) const { return model()->headerData(section, Qt::Horizontal, role); }

  QSize sectionSizeFromContents(int section) const override {
    const int name = QFontMetrics(ui::font(TextStyle::Strong))
                         .horizontalAdvance(about(section, Qt::DisplayRole).toString());
    return {std::clamp(name + 2, px(48), px(336)) + 2 * px(kCellPadding), px(40)};
  }

  void paintSection(QPainter* painter, const QRect& rect, int section) const override {
    painter->fillRect(rect, color(Role::Surface));
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, color(Role::Divider));
    const QRect area = paddedCell(rect);
    const Qt::Alignment alignment(about(section, Qt::TextAlignmentRole).toInt());
    paintLine(*painter, QRect(area.left(), px(3), area.width(), px(18)),
              about(section, Qt::DisplayRole).toString(), ui::font(TextStyle::Strong), color(Role::Text),
              alignment);
    paintLine(*painter, QRect(area.left(), px(20), area.width(), px(15)),
              about(section, RowsModel::kTypeRole).toString(), ui::font(TextStyle::Small), color(Role::Muted),
              alignment);
  }
};

}  // namespace

RowsGrid::RowsGrid() : model_(new RowsModel(this)) {
  named(this, "results.rows", tr("Rows"));
  setHorizontalHeader(new TypedHeader);
  setItemDelegate(new CellDelegate(this));
  setModel(model_);
  applyTableLook(*this);
}

void RowsGrid::showRows(std::shared_ptr<const Preview> preview, bool stale) {
  stale_ = stale;
  const bool wasEmpty = model_->rowCount() == 0;
  if (model_->showRows(std::move(preview)) || wasEmpty) resizeColumnsToContents();
  viewport()->update();
}

}  // namespace tenon::ui
