#pragma once

#include <map>

#include "ui/inspector/completion_list.hpp"
#include "ui/source/exact_edit.hpp"
#include "ui/source/highlighter.hpp"

namespace tenon::ui {

/// The look and the keys of a YAML editor: colours, line numbers, marks, indentation and completion.
class CodeEdit : public ExactEdit {
  Q_OBJECT

 public:
  enum class Layer : std::uint8_t {
    Steps,     ///< A bar beside the lines.
    Changed,   ///< Tinted lines.
    Found,     ///< Tinted text.
    Problems,  ///< A wavy underline, and a dot beside the line.
  };
  struct Mark {
    QTextCursor place;
    Role role = Role::Accent;
    QString tip = {};
  };

  explicit CodeEdit(std::function<Completion()> complete);

  void setMarks(Layer layer, std::vector<Mark> marks);
  const std::vector<Mark>& marks(Layer layer) { return marks_[layer]; }
  /// Moves the cursor, and brings it to the middle if it is out of sight.
  void goTo(const QTextCursor& place);

 Q_SIGNALS:
  void undoRequested();
  void redoRequested();

 protected:
  bool event(QEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void placeGutter();
  void paintGutter();
  void paintMarks();
  void breakLine();
  void indentLines(bool deeper);

  QWidget* gutter_;
  YamlHighlighter* highlighter_;
  CompletionList* completions_;
  std::map<Layer, std::vector<Mark>> marks_;
};

}  // namespace tenon::ui
