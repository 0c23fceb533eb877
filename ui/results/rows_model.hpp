#pragma once

#include <QAbstractTableModel>

#include "core/engine/engine.hpp"

namespace tenon::ui {

/// A preview's rows. A cell is spelled only when a view asks for it.
class RowsModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  /// Of a cell: its CellState, as a number.
  static constexpr int kStateRole = Qt::UserRole;
  /// Of a column's header: the name of its type.
  static constexpr int kTypeRole = Qt::UserRole;

  using QAbstractTableModel::QAbstractTableModel;

  /// Null for no rows and no columns. Returns whether the columns changed.
  bool showRows(std::shared_ptr<const Preview> preview);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  Qt::Alignment alignmentOf(int column) const;

  std::shared_ptr<const Preview> preview_;
};

}  // namespace tenon::ui
