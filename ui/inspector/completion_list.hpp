// The list that drops from the cursor while a name is typed. QCompleter's popup would take the keyboard, and
// Save, Run and Undo with it; this one lies over the window and leaves the focus in its editor.
#pragma once

#include <QListWidget>
#include <QPointer>
#include <functional>

#include "core/engine/completion.hpp"

namespace tenon::ui {

class CompletionList : public QObject {
  Q_OBJECT

 public:
  struct Host {
    std::function<Completion()> complete;
    std::function<QRect()> caret;       ///< In the editor's coordinates.
    std::function<std::string()> text;  ///< What the completion's range counts in.
    std::function<void(SourceRange, const std::string&)> insert;
  };

  CompletionList(QWidget& editor, Host host);
  ~CompletionList() override;

  /// The editor calls this when it has dealt with a key.
  void follow(const QKeyEvent& key);
  /// Opens even if nothing is typed yet, as Ctrl+Space does.
  void open();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  bool isOpen() const { return !list_.isNull(); }
  void close();
  void makeList();
  void placeList();
  bool takeKey(const QKeyEvent& key);
  bool changesText(const Candidate& candidate) const;
  bool accept();

  QWidget& editor_;
  Host host_;
  Completion completion_;
  QPointer<QListWidget> list_;  ///< A child of the window, and only while it is open.
};

}  // namespace tenon::ui
