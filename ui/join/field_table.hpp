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
  static constexpr int kNoteColumn = 2;

  /// A column, or the heading that ticks all columns of its input.
  struct Row {
    JoinColumn column;
    bool isHeading = false;
    QString alias;
    bool isTicked = false;
    bool hasTickedColumn = false;  ///< Of a heading.
    bool isNew = false;
    bool wasTaken = false;  ///< It is named `alias_field`, since another column has its own name.
    bool operator==(const Row&) const = default;
  };

  using QAbstractTableModel::QAbstractTableModel;

  /// Touches only the rows that differ, so that an open editor keeps its text.
  void showRows(std::vector<Row> rows);
  const std::vector<Row>& rows() const { return rows_; }

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  Qt::ItemFlags flags(const QModelIndex& index) const override;
  bool setData(const QModelIndex& index, const QVariant& value, int role) override;

 Q_SIGNALS:
  void keepRequested(const tenon::ui::JoinFieldTable::Row& row, bool keep);
  void renameRequested(const tenon::ui::JoinColumn& column, const QString& name);

 private:
  std::vector<Row> rows_;
};

}  // namespace tenon::ui
