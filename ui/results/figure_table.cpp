#include "ui/results/figure_table.hpp"

#include <QHeaderView>
#include <QPainter>

#include "ui/theme/table_look.hpp"

namespace tenon::ui {
namespace {

constexpr int kFigureRowsMeasured = 100;

QFont figureFont(const QModelIndex& index) {
  return font(index.column() == 0 ? TextStyle::Strong : TextStyle::Body);
}

/// Its titles line up with the cells under them.
class FigureHeader : public QHeaderView {
 public:
  FigureHeader() : QHeaderView(Qt::Horizontal) { setResizeContentsPrecision(kFigureRowsMeasured); }

 private:
  QString titleOf(int section) const { return model()->headerData(section, Qt::Horizontal).toString(); }

  QSize sectionSizeFromContents(int section) const override {
    return {fontMetrics().horizontalAdvance(titleOf(section)) + px(2 * kFigurePadding) + 2, px(24)};
  }

  void paintSection(QPainter* painter, const QRect& rect, int section) const override {
    painter->fillRect(rect, color(Role::Surface));
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, color(Role::Divider));
    paintLine(*painter, paddedCell(rect), titleOf(section), font(), color(Role::Muted),
              Qt::Alignment(model()->headerData(section, Qt::Horizontal, Qt::TextAlignmentRole).toInt()));
  }
};

}  // namespace

QRect paddedCell(const QRect& cell) { return cell.adjusted(px(kFigurePadding), 0, -px(kFigurePadding), 0); }

QSize FigureDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const {
  const int text = QFontMetrics(figureFont(index)).horizontalAdvance(index.data().toString());
  return {std::min(text + 2, px(280)) + px(2 * kFigurePadding), px(24)};
}

void FigureDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                           const QModelIndex& index) const {
  const QRect& cell = option.rect;
  painter->save();
  painter->setClipRect(cell);
  painter->fillRect(cell.left(), cell.bottom(), cell.width(), 1, tint(Role::Divider, 0.6));
  if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(cell, tint(Role::Accent));
  if (option.state.testFlag(QStyle::State_HasFocus))
    paintBox(*painter, cell, px(4), Qt::transparent, color(Role::Accent), 2);
  paintContent(*painter, paddedCell(cell), index);
  painter->restore();
}

void FigureDelegate::paintContent(QPainter& painter, const QRect& area, const QModelIndex& index) const {
  paintText(painter, area, index, Role::Text);
}

void FigureDelegate::paintText(QPainter& painter, const QRect& area, const QModelIndex& index, Role role) {
  paintLine(painter, area, index.data().toString(), figureFont(index), color(role),
            Qt::Alignment(index.data(Qt::TextAlignmentRole).toInt()));
}

QTableView* makeFigureTable(QAbstractItemModel* model, FigureDelegate* delegate) {
  auto* table = new QTableView;
  table->setHorizontalHeader(new FigureHeader);
  table->setItemDelegate(delegate);
  table->setModel(model);
  applyTableLook(*table);
  table->setSelectionMode(QAbstractItemView::SingleSelection);
  return table;
}

}  // namespace tenon::ui
