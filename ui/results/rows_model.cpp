#include "ui/results/rows_model.hpp"

#include <algorithm>

#include "ui/document/spec_text.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

constexpr qsizetype kLongestTip = 2000;

}  // namespace

RowsModel::RowsModel(const PagedRows& rows, QObject* parent) : QAbstractTableModel(parent), rows_(rows) {
  connect(&rows, &PagedRows::replaced, this, [this] { startAt(0); });
  connect(&rows, &PagedRows::changed, this, &RowsModel::followRows);
}

int RowsModel::rowsInStretch() const {
  return static_cast<int>(std::min(rows_.extent() - firstRow_, kStretchRows));
}

void RowsModel::startAt(std::uint64_t firstRow) {
  const bool needsWidths = schema_ != rows_.schema() || rowCount_ == 0;
  beginResetModel();
  schema_ = rows_.schema();
  firstRow_ = firstRow;
  rowCount_ = rowsInStretch();
  endResetModel();
  if (needsWidths) Q_EMIT columnsChanged();
}

void RowsModel::followRows() {
  if (schema_ != rows_.schema() || (firstRow_ > 0 && firstRow_ >= rows_.extent())) return startAt(0);
  const int count = rowsInStretch();
  if (rowCount_ == 0 && count > 0) return startAt(0);
  if (count > rowCount_) {
    beginInsertRows({}, rowCount_, count - 1);
    rowCount_ = count;
    endInsertRows();
  } else if (count < rowCount_) {
    beginRemoveRows({}, count, rowCount_ - 1);
    rowCount_ = count;
    endRemoveRows();
  }
  if (count > 0 && !schema_.empty()) Q_EMIT dataChanged(index(0, 0), index(count - 1, columnCount() - 1));
}

int RowsModel::reach(std::uint64_t row) {
  const std::uint64_t place = row % kStretchRows;
  if (row - place != firstRow_) startAt(row - place);
  return static_cast<int>(place);
}

int RowsModel::rowCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : rowCount_; }

int RowsModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(schema_.size());
}

Qt::Alignment RowsModel::alignmentOf(int column) const {
  return Qt::AlignVCenter | (isNumber(schema_[column].type) ? Qt::AlignRight : Qt::AlignLeft);
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  if (role == Qt::TextAlignmentRole) return alignmentOf(index.column()).toInt();
  const std::uint64_t row = firstRow_ + index.row();
  const RowPage* page = rows_.pageOf({row, row + 1});
  // A file may have lost columns between two pages.
  if (page == nullptr || std::cmp_greater_equal(index.column(), page->preview->rows.columns.size()))
    return {};
  const auto cell = [&] { return page->preview->rows.columns[index.column()].display(row - page->first); };
  switch (role) {
    case Qt::DisplayRole: return toQt(cell().second);
    case kStateRole: return static_cast<int>(cell().first);
    case Qt::ToolTipRole:
      return cell().first == CellState::Failed ? tr("An expression failed in this row. Problems says why.")
                                               : plainTip(toQt(cell().second).left(kLongestTip));
    default: return {};
  }
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (section < 0 || section >= (orientation == Qt::Vertical ? rowCount() : columnCount())) return {};
  if (orientation == Qt::Vertical)
    return role == Qt::DisplayRole ? groupedNumber(firstRow_ + section + 1) : QVariant();
  const Field& field = schema_[section];
  switch (role) {
    case Qt::DisplayRole: return toQt(field.name);
    case Qt::TextAlignmentRole: return alignmentOf(section).toInt();
    case Qt::ToolTipRole: return plainTip(toQt(field.name));
    case kTypeRole: return typeText(field);
    case kOrderRole:
      if (rows_.view().sortField != static_cast<std::size_t>(section)) return {};
      return int{rows_.view().descending ? Qt::DescendingOrder : Qt::AscendingOrder};
    default: return {};
  }
}

}  // namespace tenon::ui
