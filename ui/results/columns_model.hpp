#pragma once

#include <QAbstractTableModel>

#include "core/insight/column_profile.hpp"

namespace tenon::ui {

/// A row for each column of a step.
class ColumnsModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  enum Figure : std::uint8_t { kName, kType, kNulls, kDistinct, kRange, kHistogram, kTop, kFigureCount };

  using QAbstractTableModel::QAbstractTableModel;

  void show(std::vector<ColumnProfile> profiles);
  const ColumnProfile& profile(int row) const { return profiles_[row]; }

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  static QString textOf(const ColumnProfile& profile, int figure);
  static QString nullsOf(const ColumnProfile& profile);
  static QString topOf(const ColumnProfile& profile);

  std::vector<ColumnProfile> profiles_;
};

}  // namespace tenon::ui
