#include "tests/ui/editor_driver.hpp"

#include <QComboBox>
#include <QFileDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QPushButton>
#include <QScrollArea>
#include <QSignalSpy>
#include <QTableView>
#include <QTimer>
#include <QWindow>

namespace tenon::ui {
namespace {

constexpr int kLongestWaitMs = 60'000;

QWidget* keyboardTarget() {
  QWidget* popup = QApplication::activePopupWidget();
  if (popup == nullptr) return QApplication::focusWidget();
  return popup->focusWidget() != nullptr ? popup->focusWidget() : popup;
}

}  // namespace

std::vector<std::function<std::unique_ptr<QObject>()>>& topics() {
  static std::vector<std::function<std::unique_ptr<QObject>()>> all;
  return all;
}

void EditorDriver::require(bool holds, const QString& otherwise) {
  if (holds) return;
  QTest::qFail(qPrintable(otherwise), __FILE__, __LINE__);
  QTest::Internal::throwOnFail();
}

EditorDriver::EditorDriver() {
  window.resize(1280, 720);
  window.show();
  require(QTest::qWaitForWindowActive(&window), "The window did not open");
}

QString EditorDriver::write(const QString& file, const QByteArray& bytes) const {
  QFile out(path(file));
  require(out.open(QIODevice::WriteOnly) && out.write(bytes) == bytes.size(), "Cannot write " + file);
  return path(file);
}

QByteArray EditorDriver::read(const QString& file) const {
  QFile in(path(file));
  require(in.open(QIODevice::ReadOnly), "Cannot read " + file);
  return in.readAll();
}

void EditorDriver::copyExample(const QString& name) const {
  for (const QFileInfo& file :
       QDir(TENON_SOURCE_DIR "/resources/examples/" + name).entryInfoList(QDir::Files))
    require(QFile::copy(file.filePath(), path(file.fileName())), "Cannot copy " + file.fileName());
}

void EditorDriver::openExample(const QString& name) {
  copyExample(name);
  drop({"pipeline.yaml"});
}

EditorDriver::Exit EditorDriver::runCommandLine(const QStringList& arguments) const {
  QProcess process;
  process.start(TENON_BIN_DIR "/tenon", arguments);
  require(process.waitForFinished(kLongestWaitMs), "tenon did not finish");
  return {process.exitCode(), process.readAllStandardError()};
}

NodeItem& EditorDriver::node(const std::string& name) const {
  NodeItem* found = canvas().graphScene().node(name);
  require(found != nullptr, "There is no node " + QString::fromStdString(name));
  return *found;
}

QStringList EditorDriver::inputsOf(const std::string& step) {
  QStringList names;
  for (const Input& input : window.document().step(node(step).name())->inputs)
    names.append(input.step ? QString::fromStdString(window.document().graph().steps[*input.step].name)
                            : QString());
  return names;
}

QStringList EditorDriver::gridHeader() {
  const QAbstractItemModel& rows = *find<QTableView>("results.rows").model();
  QStringList names;
  for (int column = 0; column < rows.columnCount(); ++column)
    names.append(rows.headerData(column, Qt::Horizontal).toString());
  return names;
}

QStringList EditorDriver::gridColumn(const QString& name) {
  const QAbstractItemModel& rows = *find<QTableView>("results.rows").model();
  const auto column = static_cast<int>(gridHeader().indexOf(name));
  require(column >= 0, "The grid has no column " + name + " for\n" + text());
  QStringList cells;
  for (int row = 0; row < rows.rowCount(); ++row) cells.append(rows.index(row, column).data().toString());
  return cells;
}

void EditorDriver::settle() {
  QApplication::processEvents();
  QSignalSpy ran(&window.runner(), &Runner::stateChanged);
  while (window.runner().isRunning()) require(ran.wait(kLongestWaitMs), "The run did not end");
  QSignalSpy worked(&window.results(), &LiveResults::busyChanged);
  while (window.results().isBusy()) require(worked.wait(kLongestWaitMs), "The results did not come");
  QApplication::processEvents();
  // Offscreen there is no window manager to hand the keyboard back after a popup or a dialog.
  if (keyboardTarget() != nullptr) return;
  window.activateWindow();
  require(QTest::qWaitFor([] { return keyboardTarget() != nullptr; }), "Nothing has the keyboard");
}

void EditorDriver::drop(const QStringList& files, QPoint at) {
  QList<QUrl> urls;
  for (const QString& file : files) urls.append(QUrl::fromLocalFile(path(file)));
  QMimeData data;
  data.setUrls(urls);
  drop(data, at);
}

void EditorDriver::drop(const QMimeData& data, QPoint at) {
  // Through the window, so that Qt finds the widget under the pointer as it would for a real drop.
  const QPointF point = canvas().viewport()->mapTo(&window, at);
  QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window.windowHandle(), &enter);
  require(enter.isAccepted(), "The canvas refused the drag");
  QDropEvent release(point, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window.windowHandle(), &release);
  settle();
}

QPoint EditorDriver::centreOf(const std::string& step) const {
  return canvas().mapFromScene(node(step).sceneBoundingRect().center());
}

QPoint EditorDriver::outputOf(const std::string& step) const {
  return canvas().mapFromScene(node(step).outputPoint());
}

QPoint EditorDriver::inputOf(const std::string& step, std::optional<std::size_t> slot) const {
  return canvas().mapFromScene(node(step).inputPoint(slot));
}

void EditorDriver::drag(QPoint from, QPoint to) {
  QWidget* surface = canvas().viewport();
  require(surface->rect().contains(from) && surface->rect().contains(to), "The drag leaves the canvas");
  QTest::mousePress(surface, Qt::LeftButton, {}, from);
  QTest::mouseMove(surface, (from + to) / 2);
  QTest::mouseMove(surface, to);
  QTest::mouseRelease(surface, Qt::LeftButton, {}, to);
  settle();
}

void EditorDriver::clickNode(const std::string& step) {
  QTest::mouseClick(canvas().viewport(), Qt::LeftButton, {}, centreOf(step));
  settle();
}

void EditorDriver::click(const QString& objectName) {
  QWidget& control = find(objectName);
  require(control.isVisible() && control.isEnabled(), objectName + " cannot be clicked");
  QTest::mouseClick(&control, Qt::LeftButton, {}, QPoint(8, control.height() / 2));
}

void EditorDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  QTest::keyClick(keyboardTarget(), key, modifiers);
  settle();
}

// Results land between the keys, as they do under a person's fingers.
void EditorDriver::type(const QString& keys) {
  for (const QChar key : keys) {
    QTest::keyClick(keyboardTarget(), key.toLatin1());
    settle();
  }
}

void EditorDriver::replaceText(const QString& objectName, const QString& keys) {
  click(objectName);
  press(Qt::Key_A, Qt::ControlModifier);
  type(keys);
}

void EditorDriver::pick(const QString& objectName, const QString& choice) {
  auto& picker = find<QComboBox>(objectName);
  const int row = picker.findText(choice);
  require(row >= 0, objectName + " does not offer " + choice);
  click(objectName);
  require(picker.view()->isVisible(), objectName + " did not open");
  QTest::keyClick(picker.view(), Qt::Key_Home);
  for (int step = 0; step < row; ++step) QTest::keyClick(picker.view(), Qt::Key_Down);
  press(Qt::Key_Return);
}

void EditorDriver::addFromPalette(const QString& search) {
  replaceText("palette.search", search);
  press(Qt::Key_Return);
}

void EditorDriver::whenAskedForFile(const QString& file) {
  QTimer::singleShot(0, &window, [this, file] {
    auto* name = QApplication::activeModalWidget()->findChild<QLineEdit*>("fileNameEdit");

    if (!QTest::qWaitFor([name] { return name->hasFocus(); })) qFatal("The dialog did not open");
    QTest::keyClick(name, Qt::Key_A, Qt::ControlModifier);
    // All at once, as a paste would: offscreen, the list of completions takes the keyboard after one key.
    QTest::sendKeyEvent(QTest::Click, name, Qt::Key_A, path(file), {});
    QTest::keyClick(name, Qt::Key_Return);
  });
}

void EditorDriver::whenAskedPress(int standardButton) {
  QTimer::singleShot(0, &window, [standardButton] {
    const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
    if (box == nullptr) qFatal("No question was asked");
    QTest::mouseClick(box->button(static_cast<QMessageBox::StandardButton>(standardButton)), Qt::LeftButton);
  });
}

}  // namespace tenon::ui
