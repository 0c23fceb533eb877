#include "tests/ui/join_driver.hpp"

#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QScrollArea>
#include <QTabBar>
#include <QTableView>

namespace tenon::ui {

void JoinDriver::joinFiles(const QString& first, const QString& second) {
  drop({first, second});
  drag(outputOf(QFileInfo(first).baseName().toStdString()),
       centreOf(QFileInfo(second).baseName().toStdString()));
  press(Qt::Key_Return);
}

void JoinDriver::openJoinOf(const QByteArray& a, const QByteArray& b) {
  write("a.csv", a);
  write("b.csv", b);
  joinFiles("a.csv", "b.csv");
  push("inspector.openEditor");
}

void JoinDriver::push(const QString& objectName) {
  QWidget& control = find(objectName);
  for (QWidget* around = control.parentWidget(); around != nullptr; around = around->parentWidget())
    if (auto* scroller = qobject_cast<QScrollArea*>(around)) scroller->ensureWidgetVisible(&control);
  click(objectName);
  settle();
}

void JoinDriver::showTab(const QString& startOfTitle) {
  for (const char* name : {"inspector.tabs", "results.tabs"})
    if (auto* tabs = window.findChild<QTabBar*>(name))
      for (int index = 0; index < tabs->count(); ++index)
        if (tabs->tabText(index).startsWith(startOfTitle)) {
          QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(index).center());
          return settle();
        }
  QFAIL(qPrintable("There is no tab " + startOfTitle));
}

void JoinDriver::tabTo(const QString& objectName) {
  constexpr int kMostTabs = 60;
  for (int tab = 0; tab < kMostTabs && !find(objectName).hasFocus(); ++tab) press(Qt::Key_Tab);
  QVERIFY2(find(objectName).hasFocus(), qPrintable("Tab does not reach " + objectName));
}

QPoint JoinDriver::columnPoint(int input, const QString& column) {
  auto& list = find<QListWidget>(QString("inspector.input.%1.columns").arg(input));
  const auto items = list.findItems(column, Qt::MatchExactly);
  require(!items.isEmpty(), "The card has no column " + column);
  list.scrollToItem(items.front());
  return list.viewport()->mapTo(&window, list.visualItemRect(items.front()).center());
}

QModelIndex JoinDriver::fieldCell(const QString& field, int column) {
  const QAbstractItemModel& rows = *find<QTableView>("inspector.fields").model();
  const auto found = rows.match(rows.index(0, 0), Qt::DisplayRole, field, 1, Qt::MatchExactly);
  require(!found.isEmpty(), "The field table has no " + field);
  return found.front().siblingAtColumn(column);
}

QPoint JoinDriver::fieldPoint(const QString& field, int column) {
  auto& table = find<QTableView>("inspector.fields");
  table.scrollTo(fieldCell(field, column));
  const QRect cell = table.visualRect(fieldCell(field, column));
  const QPoint point(cell.left() + 10, cell.center().y());
  auto& inspector = find<QScrollArea>("inspector");
  const QPoint inForm = table.viewport()->mapTo(inspector.widget(), point);
  inspector.ensureVisible(inForm.x(), inForm.y());
  return table.viewport()->mapTo(&window, point);
}

QString JoinDriver::fieldNote(const QString& field) { return fieldCell(field, 2).data().toString(); }

void JoinDriver::dragInWindow(QPoint from, QPoint to, const std::function<void()>& beforeLettingGo) {
  QWindow* surface = window.windowHandle();
  QTest::mousePress(surface, Qt::LeftButton, {}, from);
  if (from != to) {
    QTest::mouseMove(surface, (from + to) / 2);
    QTest::mouseMove(surface, to);
  }
  if (beforeLettingGo) beforeLettingGo();
  QTest::mouseRelease(surface, Qt::LeftButton, {}, to);
  settle();
}

void JoinDriver::link(int input, const QString& column, int otherInput, const QString& otherColumn) {
  dragInWindow(columnPoint(input, column), columnPoint(otherInput, otherColumn));
}

void JoinDriver::tickField(const QString& field) { dragInWindow(fieldPoint(field), fieldPoint(field)); }

void JoinDriver::renameField(const QString& field, const QString& name) {
  dragInWindow(fieldPoint(field, 1), fieldPoint(field, 1));
  for (const QChar key : name) QTest::keyClick(QApplication::focusWidget(), key.toLatin1());
  press(Qt::Key_Return);
}

QString JoinDriver::said(const QString& objectName) {
  const QWidget& control = find(objectName);
  require(control.isVisible(), objectName + " is hidden");
  if (const auto* label = qobject_cast<const QLabel*>(&control)) return label->text();
  return control.accessibleName();
}

bool JoinDriver::shows(const QString& objectName) {
  const auto* control = window.findChild<QWidget*>(objectName);
  return control != nullptr && control->isVisible();
}

QStringList JoinDriver::equalities() {
  QStringList all;
  for (int index = 0;; ++index) {
    const QString row = QString("inspector.equalities.%1.").arg(index);
    if (!shows(row + "left") || find<QComboBox>(row + "left").currentIndex() < 0) return all;
    all.append(find<QComboBox>(row + "left").currentText() + " = " +
               find<QComboBox>(row + "right").currentText());
  }
}

}  // namespace tenon::ui
