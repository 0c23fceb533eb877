// A window, a scratch folder, and a person's hands: every change goes in as mouse, key or drop events.
#pragma once

#include <QTemporaryDir>
#include <QTest>

#include "ui/canvas/canvas.hpp"
#include "ui/shell/main_window.hpp"

namespace tenon::ui {

/// The test classes to run. Each file adds its own with `addTopic`.
std::vector<std::function<std::unique_ptr<QObject>()>>& topics();

template <class Topic>
bool addTopic() {
  topics().emplace_back([] { return std::make_unique<Topic>(); });
  return true;
}

/// Where the window is not as a gesture needs it, these throw, which fails the test.
class EditorDriver {
 public:
  struct Exit {
    int code = 0;
    QString errors;
  };

  EditorDriver();

  QString path(const QString& file) const { return folder_.filePath(file); }
  QString write(const QString& file, const QByteArray& bytes) const;
  QByteArray read(const QString& file) const;
  /// Copies an example's files into the scratch folder.
  void copyExample(const QString& name) const;
  /// Copies the example and drops its pipeline on the canvas.
  void openExample(const QString& name);
  Exit runCommandLine(const QStringList& arguments) const;

  template <class Widget = QWidget>
  Widget& find(const QString& objectName) {
    auto* found = window.findChild<Widget*>(objectName);
    require(found != nullptr, "There is no control " + objectName);
    return *found;
  }
  Canvas& canvas() const { return *window.panels().canvas; }
  NodeItem& node(const std::string& name) const;
  QString text() { return QString::fromStdString(window.document().graph().text); }
  /// The names of the steps that a step reads.
  QStringList inputsOf(const std::string& step);
  /// The grid's column names, or one column's cells.
  QStringList gridHeader();
  QStringList gridColumn(const QString& name);

  /// Waits until the previews, the counts and any run are done.
  void settle();
  void drop(const QStringList& files, QPoint at = {120, 80});
  void drop(const QMimeData& data, QPoint at);
  QPoint centreOf(const std::string& step) const;
  QPoint outputOf(const std::string& step) const;
  QPoint inputOf(const std::string& step, std::optional<std::size_t> slot) const;
  void drag(QPoint from, QPoint to);
  void clickNode(const std::string& step);
  void click(const QString& objectName);
  /// To whatever has the keyboard.
  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
  void type(const QString& keys);
  void replaceText(const QString& objectName, const QString& keys);
  void pick(const QString& objectName, const QString& choice);
  void addFromPalette(const QString& search);
  /// Prepares the answer to the next modal dialog: a file's name, or a button's.
  void whenAskedForFile(const QString& file);
  void whenAskedPress(int standardButton);

 protected:
  static void require(bool holds, const QString& otherwise);

 private:
  QTemporaryDir folder_;

 public:
  MainWindow window;
};

}  // namespace tenon::ui
