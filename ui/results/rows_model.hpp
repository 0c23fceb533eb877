#pragma once

#include <QAbstractTableModel>

#include "ui/jobs/paged_rows.hpp"

namespace tenon::ui {

/// One stretch of a step's rows: Qt reckons a table's rows and its height in pixels as `int`, so it cannot be
/// given them all. A cell is spelled only when a view asks for it, and asking fetches nothing.
class RowsModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  static constexpr std::uint64_t kStretchRows = 10'000'000;
  /// Of a cell: its CellState, as a number; nothing until its page has come.
  static constexpr int kStateRole = Qt::UserRole;
  /// Of a column's header: the name of its type, and its Qt::SortOrder if the rows are sorted by it.
  static constexpr int kTypeRole = Qt::UserRole;
  static constexpr int kOrderRole = Qt::UserRole + 1;

  RowsModel(const PagedRows& rows, QObject* parent);

  /// Which of all the rows is the model's row 0.
  std::uint64_t firstRow() const { return firstRow_; }
  /// Moves to the stretch that holds `row`, and returns its place there.
  int reach(std::uint64_t row);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 Q_SIGNALS:
  /// Widths that suited the old columns, or no rows, need working out again.
  void columnsChanged();

 private:
  void startAt(std::uint64_t firstRow);
  void followRows();
  int rowsInStretch() const;
  Qt::Alignment alignmentOf(int column) const;

  const PagedRows& rows_;
  Schema schema_;
  std::uint64_t firstRow_ = 0;
  int rowCount_ = 0;
};

}  // namespace tenon::ui
