#include "ui/results/rows_model.hpp"

#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

constexpr qsizetype kLongestTip = 2000;

}  // namespace

bool RowsModel::showRows(std::shared_ptr<const Preview> preview) {
  if (preview == preview_) return false;
  const bool sameColumns = preview && preview_ && preview->schema == preview_->schema;
  beginResetModel();
  preview_ = std::move(preview);
  endResetModel();
  return !sameColumns;
}

int RowsModel::rowCount(const QModelIndex& parent) const {
  return preview_ && !parent.isValid() ? static_cast<int>(preview_->rows.rowCount) : 0;
}

int RowsModel::columnCount(const QModelIndex& parent) const {
  return preview_ && !parent.isValid() ? static_cast<int>(preview_->schema.size()) : 0;
}

Qt::Alignment RowsModel::alignmentOf(int column) const {
  return Qt::AlignVCenter | (isNumber(preview_->schema[column].type) ? Qt::AlignRight : Qt::AlignLeft);
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const auto cell = [&] { return preview_->rows.columns[index.column()].display(index.row()); };
  switch (role) {
    case Qt::DisplayRole: return toQt(cell().second);
    case Qt::TextAlignmentRole: return alignmentOf(index.column()).toInt();
    case kStateRole: return static_cast<int>(cell().first);
    case Qt::ToolTipRole:
      return cell().first == CellState::Failed ? tr("An expression failed in this row. Problems says why.")
                                               : plainTip(toQt(cell().second).left(kLongestTip));
    default: return {};
  }
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
  const Field& field = preview_->schema[section];
  switch (role) {
    case Qt::DisplayRole: return toQt(field.name);
    case Qt::TextAlignmentRole: return alignmentOf(section).toInt();
    case Qt::ToolTipRole: return plainTip(toQt(field.name));
    case kTypeRole: return toQt(typeName(field.type));
    default: return {};
  }
}

}  // namespace tenon::ui
