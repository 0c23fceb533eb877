#include "ui/results/run_steps_model.hpp"

#include "ui/document/text.hpp"

namespace tenon::ui {

RunStepsModel::RunStepsModel(const Runner& runner, QObject* parent) : QAbstractTableModel(parent) {
  connect(&runner, &Runner::figuresChanged, this, [this, &runner] { follow(runner.record()); });
}

void RunStepsModel::follow(const RunRecord& record) {
  const SharedDocument source = record.figures.empty() ? nullptr : record.source;
  const bool isOther = source != source_;
  if (isOther) beginResetModel();
  source_ = source;
  figures_ = record.figures;
  if (isOther)
    endResetModel();
  else if (rowCount() > 0)
    Q_EMIT dataChanged(index(0, kRows), index(rowCount() - 1, kTime));
}

int RunStepsModel::rowCount(const QModelIndex& parent) const {
  return source_ && !parent.isValid() ? static_cast<int>(source_->order.size()) : 0;
}

int RunStepsModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : kFigureCount;
}

QVariant RunStepsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  if (role == Qt::TextAlignmentRole) return headerData(index.column(), Qt::Horizontal, role);
  const StepId id = source_->order[index.row()];
  if (role == Qt::ToolTipRole && index.column() == kStep) return plainTip(toQt(source_->steps[id].name));
  if (role != Qt::DisplayRole) return {};
  if (index.column() == kStep) return toQt(source_->steps[id].name);
  const auto& figures = figures_[id];
  if (!figures) return {};
  if (index.column() == kRows) return groupedNumber(figures->rows);
  const auto milliseconds = std::chrono::duration_cast<std::chrono::milliseconds>(figures->time).count();
  return milliseconds == 0 ? tr("<1 ms") : tr("%1 ms").arg(groupedNumber(milliseconds));
}

QVariant RunStepsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal) return {};
  switch (role) {
    case Qt::DisplayRole: return QStringList{tr("Step"), tr("Rows"), tr("Time on all cores")}.value(section);
    case Qt::TextAlignmentRole:
      return (Qt::AlignVCenter | (section == kStep ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    default: return {};
  }
}

}  // namespace tenon::ui
