#pragma once

#include "ui/results/tsv.hpp"

namespace tenon::ui {

/// Takes rows out of the window in the background: to the clipboard, or to a file.
class RowExports : public QObject {
  Q_OBJECT

 public:
  static constexpr std::uint64_t kMostCopiedRows = 100'000;

  RowExports(LiveResults& results, const PagedRows& rows);

  void copy(const CellRange& cells, bool withNames);
  /// Later edits and selections do not disturb it.
  void save(const RowSource& source, const std::filesystem::path& path);
  bool isSaving() const { return saveJob_.isBusy(); }
  void stopSaving() { saveJob_.requestStop(); }

 Q_SIGNALS:
  /// One sentence on how it is going, or how it went.
  void reported(const QString& sentence);
  void savingChanged();

 private:
  const PagedRows& rows_;
  JobSlot copyJob_;
  JobSlot saveJob_;
};

}  // namespace tenon::ui
