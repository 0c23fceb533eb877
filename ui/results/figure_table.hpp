// A read-only table whose first column names what the others give figures on.
#pragma once

#include <QStyledItemDelegate>
#include <QTableView>

#include "ui/theme/theme.hpp"

namespace tenon::ui {

inline constexpr int kFigurePadding = 12;

QRect paddedCell(const QRect& cell);

class FigureDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const final;

 protected:
  virtual void paintContent(QPainter& painter, const QRect& area, const QModelIndex& index) const;
  static void paintText(QPainter& painter, const QRect& area, const QModelIndex& index, Role role);
};

/// It owns neither.
QTableView* makeFigureTable(QAbstractItemModel* model, FigureDelegate* delegate);

}  // namespace tenon::ui
