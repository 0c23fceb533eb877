#include "tests/ui/jobs_driver.hpp"

#include <QHeaderView>
#include <QTableView>

namespace tenon::ui {

void JobsDriver::dropPublic(const QStringList& files, QPoint at) {
  QStringList copies;
  for (const QString& file : files) {
    copies.append(QFileInfo(file).fileName());
    require(QFile::copy(QDir(kPublicData).filePath(file), path(copies.back())), "Cannot copy " + file);
  }
  drop(copies, at);
}

void JobsDriver::select(const StepNames& steps) {
  QTest::mouseClick(canvas().viewport(), Qt::LeftButton, {}, {2, 2});
  press(Qt::Key_F);
  for (const std::string& step : steps) {
    QTest::mouseClick(canvas().viewport(), Qt::LeftButton,
                      step == steps.front() ? Qt::NoModifier : Qt::ShiftModifier, centreOf(step));
    settle();
  }
}

void JobsDriver::join(const StepNames& steps) {
  select(steps);
  addFromPalette("Join");
  push("inspector.openEditor");
}

void JobsDriver::keepFields(const QStringList& fields) {
  showTab("Fields");
  const QAbstractItemModel& table = *find<QTableView>("inspector.fields").model();
  for (int row = 0; row < table.rowCount(); ++row) {
    const QString field = table.index(row, 0).data().toString();
    const bool ticked = table.index(row, 0).data(Qt::CheckStateRole).toInt() == Qt::Checked;
    if (ticked != fields.contains(field)) tickField(field);
  }
}

void JobsDriver::addField(const QString& name, const QString& expression) {
  addFromPalette("MapToFields");
  push("inspector.append");
  pick("inspector.fields.add", "A computed field");
  type(name);
  press(Qt::Key_Tab);
  type(expression);
}

void JobsDriver::addFilter(const QString& condition) {
  addFromPalette("Filter");
  type(condition);
}

void JobsDriver::addTotals(const QStringList& groups, const QStringList& columns) {
  addFromPalette("Combine");
  for (const QString& group : groups) pick("inspector.group_by.add", group);
  for (const QString& column : columns) pick("inspector.combine.add", column);
}

QStringList JobsDriver::exportWith(const QString& writer, const QString& file) {
  addFromPalette(writer);
  replaceText("inspector.path", file);
  push("runButton");
  require(window.runner().record().state == RunRecord::State::Succeeded, said("results.headline"));
  showTab("Rows");
  return QString::fromUtf8(read(file)).split('\n', Qt::SkipEmptyParts);
}

void JobsDriver::filterGrid(const QString& condition) {
  replaceText("results.filter", condition);
  press(Qt::Key_Return);
}

void JobsDriver::sortGridDown(const QString& column) {
  const auto& header = find<QHeaderView>("results.rows.header");
  const int left = header.sectionViewportPosition(static_cast<int>(gridHeader().indexOf(column)));
  for (int click = 0; click < 2; ++click) {
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, {left + 16, header.height() / 2});
    settle();
  }
}

QString JobsDriver::cell(const QString& key, const QString& column) {
  return gridColumn(column).value(gridColumn(gridHeader().value(0)).indexOf(key));
}

bool JobsDriver::isInView(const QString& column) {
  const auto& grid = find<QTableView>("results.rows");
  const auto index = static_cast<int>(gridHeader().indexOf(column));
  const int left = grid.columnViewportPosition(index);
  return left >= 0 && left + grid.columnWidth(index) <= grid.viewport()->width();
}

double JobsDriver::sumOf(const QString& column) {
  double sum = 0;
  for (const QString& value : gridColumn(column)) sum += value.toDouble();
  return sum;
}

QString JobsDriver::problems() {
  showTab("Problems");
  const QAbstractItemModel& table = *find<QTableView>("results.problems").model();
  QStringList words;
  for (int row = 0; row < table.rowCount(); ++row)
    if (const QVariant cell = table.index(row, 1).data(); cell.isValid()) words.append(cell.toString());
  showTab("Rows");
  return words.join('\n');
}

QStringList JobsDriver::suggestionsInUse() {
  QStringList keys;
  for (int index = 0;; ++index) {
    const QString name = QString("inspector.suggestions.%1").arg(index);
    if (!shows(name)) break;
    if (shows(name + ".inUse")) keys.append(said(name));
  }
  keys.sort();
  return keys;
}

}  // namespace tenon::ui
