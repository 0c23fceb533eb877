#pragma once

#include <QAbstractTableModel>

#include "ui/jobs/runner.hpp"

namespace tenon::ui {

/// Each step of the last run, in the order of the flow, with its rows and its time. It keeps up while one
/// runs.
class RunStepsModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  enum Figure : std::uint8_t { kStep, kRows, kTime, kFigureCount };

  RunStepsModel(const Runner& runner, QObject* parent);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  void follow(const RunRecord& record);

  SharedDocument source_;  ///< Null while there are no figures.
  RunFigures figures_;
};

}  // namespace tenon::ui
