#pragma once

#include <QAbstractTableModel>

#include "ui/document/join_fields.hpp"

namespace tenon::ui {

/// A Join's columns, for a view that ticks and renames them. It asks for changes and makes none itself.
class JoinFieldTable : public QAbstractTableModel {
  Q_OBJECT

 public:
  static constexpr int kFieldColumn = 0;
  static constexpr int kNameColumn = 1;

  using QAbstractTableModel::QAbstractTableModel;

  /// Touches only the rows that differ, so that an open editor keeps its text.
  void showColumns(std::vector<JoinColumn> columns);

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  Qt::ItemFlags flags(const QModelIndex& index) const override;
  bool setData(const QModelIndex& index, const QVariant& value, int role) override;

 Q_SIGNALS:
  void keepRequested(const tenon::ui::JoinColumn& column, bool keep);
  void renameRequested(const tenon::ui::JoinColumn& column, const QString& name);

 private:
  std::vector<JoinColumn> columns_;
};

}  // namespace tenon::ui
