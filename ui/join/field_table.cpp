#include "ui/join/field_table.hpp"

#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

QVariant fieldCell(const JoinColumn& column, int role) {
  switch (role) {
    case Qt::DisplayRole: return QString(inputLetter(column.input) + '.' + toQt(column.field));
    case Qt::CheckStateRole: return column.name.empty() ? Qt::Unchecked : Qt::Checked;
    case Qt::ToolTipRole: return plainTip(toQt(column.field));
    default: return {};
  }
}

QVariant nameCell(const JoinColumn& column, int role) {
  switch (role) {
    case Qt::EditRole: return toQt(column.name);
    case Qt::DisplayRole:
      if (column.missing) return JoinFieldTable::tr("no such column");
      return column.clashes ? JoinFieldTable::tr("%1 (clash)").arg(toQt(column.name)) : toQt(column.name);
    case Qt::DecorationRole:
      if (column.missing) return icon("error", Role::Error);
      return column.clashes ? icon("warning", Role::Warning) : QVariant();
    case Qt::ToolTipRole:
      return column.clashes ? JoinFieldTable::tr(
                                  "An earlier column has this name, so it got a number. Click to rename it.")
                            : plainTip(toQt(column.name));
    default: return {};
  }
}

}  // namespace

void JoinFieldTable::showColumns(std::vector<JoinColumn> columns) {
  const auto sameField = [](const JoinColumn& a, const JoinColumn& b) {
    return a.input == b.input && a.field == b.field;
  };
  if (!std::ranges::equal(columns, columns_, sameField)) {
    beginResetModel();
    columns_ = std::move(columns);
    return endResetModel();
  }
  for (int row = 0; std::cmp_less(row, columns.size()); ++row)
    if (std::exchange(columns_[row], columns[row]) != columns[row])
      Q_EMIT dataChanged(index(row, kFieldColumn), index(row, kNameColumn));
}

int JoinFieldTable::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

int JoinFieldTable::columnCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : 2; }

QVariant JoinFieldTable::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const JoinColumn& column = columns_[index.row()];
  if (role == Qt::ForegroundRole && column.name.empty()) return color(Role::Muted);
  return index.column() == kFieldColumn ? fieldCell(column, role) : nameCell(column, role);
}

QVariant JoinFieldTable::headerData(int section, Qt::Orientation orientation, int role) const {
  if (role != Qt::DisplayRole || orientation != Qt::Horizontal) return {};
  return section == kFieldColumn ? tr("Keep") : tr("Name in the output");
}

Qt::ItemFlags JoinFieldTable::flags(const QModelIndex& index) const {
  if (!index.isValid()) return {};
  const Qt::ItemFlags usual = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
  if (index.column() == kFieldColumn) return usual | Qt::ItemIsUserCheckable;
  return columns_[index.row()].name.empty() ? usual : usual | Qt::ItemIsEditable;
}

bool JoinFieldTable::setData(const QModelIndex& index, const QVariant& value, int role) {
  if (!index.isValid()) return false;
  const JoinColumn column = columns_[index.row()];  // A copy: the answer to a request replaces the rows.
  if (role == Qt::CheckStateRole)
    Q_EMIT keepRequested(column, value.toInt() == Qt::Checked);
  else
    Q_EMIT renameRequested(column, value.toString());
  return true;
}

}  // namespace tenon::ui
