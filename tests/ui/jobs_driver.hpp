// A person's hands on whole jobs with the public data in ../shared/data.
#pragma once

#include "tests/ui/join_driver.hpp"

namespace tenon::ui {

class JobsDriver : public JoinDriver {
 public:
  static constexpr const char* kPublicData = TENON_SOURCE_DIR "/../shared/data";

  /// Drops copies, so that outputs land in the scratch folder.
  void dropPublic(const QStringList& files, QPoint at = {120, 80});
  /// Fits the graph into view and clicks the first step, then the others with Shift.
  void select(const StepNames& steps);
  /// Selects the steps, adds a Join and opens the Join editor.
  void join(const StepNames& steps);
  /// On the Fields tab, leaves just these ticked.
  void keepFields(const QStringList& fields);

  /// Each adds a step after the selected one.
  void addField(const QString& name, const QString& expression);
  void addFilter(const QString& condition);
  void addTotals(const QStringList& groups, const QStringList& columns);
  /// Adds a writer, clicks Run and returns the lines of the file that it wrote.
  QStringList exportWith(const QString& writer, const QString& file);

  void filterGrid(const QString& condition);
  void sortGridDown(const QString& column);
  /// The grid's cell in `column` of the row that has `key` first.
  QString cell(const QString& key, const QString& column);
  /// Whether the grid shows the column's whole width.
  bool isInView(const QString& column);
  double sumOf(const QString& column);
  /// What the node says under its name.
  QString status(const std::string& step) const { return node(step).face().status; }
  /// The words of the Problems tab.
  QString problems();
  /// The suggested keys that are marked as in use, sorted.
  QStringList suggestionsInUse();
};

}  // namespace tenon::ui
