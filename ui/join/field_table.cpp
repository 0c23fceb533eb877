#include "ui/join/field_table.hpp"

#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/join/join_words.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

using FieldRow = JoinFieldTable::Row;

std::pair<QString, Role> fieldNote(const FieldRow& row) {
  if (row.column.missing) return {JoinFieldTable::tr("no such column"), Role::Error};
  if (row.column.clashes) return {JoinFieldTable::tr("name clashes"), Role::Warning};
  if (row.isNew) return {JoinFieldTable::tr("new"), Role::Accent};
  return {row.wasTaken ? JoinFieldTable::tr("name was taken") : QString(), Role::Muted};
}

QVariant fieldCell(const FieldRow& row, int role) {
  QString text = row.isHeading ? JoinFieldTable::tr("All of %1").arg(row.alias)
                               : JoinWords::column({.input = row.column.input, .field = row.column.field});
  switch (role) {
    case Qt::DisplayRole: return text;
    case Qt::CheckStateRole:
      return row.isTicked ? Qt::Checked : row.hasTickedColumn ? Qt::PartiallyChecked : Qt::Unchecked;
    case Qt::ToolTipRole: return plainTip(text);
    default: return {};
  }
}

QVariant nameCell(const FieldRow& row, int role) {
  QString note = fieldNote(row).first;
  switch (role) {
    case Qt::EditRole:
    case Qt::DisplayRole: return toQt(row.column.name);
    case Qt::DecorationRole:
      if (row.column.missing) return icon("error", Role::Error);
      return row.column.clashes ? icon("warning", Role::Warning) : QVariant();
    case Qt::AccessibleDescriptionRole: return note;
    case Qt::ToolTipRole:
      return plainTip(note.isEmpty() ? toQt(row.column.name)
                                     : QString("%1 (%2)").arg(toQt(row.column.name), note));
    default: return {};
  }
}

QVariant noteCell(const FieldRow& row, int role) {
  switch (role) {
    case Qt::DisplayRole: return fieldNote(row).first;
    case Qt::ForegroundRole: return color(fieldNote(row).second);
    case Qt::FontRole: return font(TextStyle::Small);
    default: return {};
  }
}

}  // namespace

void JoinFieldTable::showRows(std::vector<Row> rows) {
  if (rows.size() != rows_.size()) {
    beginResetModel();
    rows_ = std::move(rows);
    return endResetModel();
  }
  for (int row = 0; std::cmp_less(row, rows.size()); ++row)
    if (std::exchange(rows_[row], rows[row]) != rows[row])
      Q_EMIT dataChanged(index(row, kFieldColumn), index(row, kNoteColumn));
}

int JoinFieldTable::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int JoinFieldTable::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : kNoteColumn + 1;
}

QVariant JoinFieldTable::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const Row& row = rows_[index.row()];
  if (row.isHeading && role == Qt::BackgroundRole) return color(Role::Canvas);
  if (row.isHeading && role == Qt::FontRole) return font(TextStyle::SmallStrong);
  if (index.column() == kNoteColumn) return noteCell(row, role);
  if (role == Qt::ForegroundRole && !row.isTicked) return color(Role::Muted);
  return index.column() == kFieldColumn ? fieldCell(row, role) : nameCell(row, role);
}

QVariant JoinFieldTable::headerData(int section, Qt::Orientation orientation, int role) const {
  if (role != Qt::DisplayRole || orientation != Qt::Horizontal) return {};
  return section == kFieldColumn ? tr("Keep") : section == kNameColumn ? tr("Name in the output") : QString();
}

Qt::ItemFlags JoinFieldTable::flags(const QModelIndex& index) const {
  if (!index.isValid()) return {};
  const Qt::ItemFlags usual = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
  if (index.column() == kFieldColumn) return usual | Qt::ItemIsUserCheckable;
  const bool hasName = index.column() == kNameColumn && !rows_[index.row()].column.name.empty();
  return hasName ? usual | Qt::ItemIsEditable : usual;
}

bool JoinFieldTable::setData(const QModelIndex& index, const QVariant& value, int role) {
  if (!index.isValid()) return false;
  const Row row = rows_[index.row()];  // A copy: the answer to a request replaces the rows.
  if (role == Qt::CheckStateRole)
    Q_EMIT keepRequested(row, value.toInt() == Qt::Checked);
  else
    Q_EMIT renameRequested(row.column, value.toString());
  return true;
}

}  // namespace tenon::ui
