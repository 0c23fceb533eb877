#pragma once

#include <QLineEdit>
#include <functional>

#include "ui/document/pipeline_document.hpp"

namespace tenon::ui {

/// Whether this is Qt asking a field if it wants the keys for Undo or Redo. The document has the one history.
bool asksForHistory(const QEvent& event);

/// A line of text bound to a value in the document. It never overwrites what is being typed: only a change
/// that came from elsewhere, such as Undo, replaces its text.
class LiveEdit : public QLineEdit {
  Q_OBJECT

 public:
  enum class Commit : std::uint8_t {
    EachKey,
    WhenDone,  ///< For names, whose halfway spellings could clash or break references.
  };

  LiveEdit(Commit when, std::function<Outcome(const std::string&)> commit);

  void showValue(const std::string& value);

 Q_SIGNALS:
  /// Why the text was not taken; empty once it is, or is withdrawn.
  void refused(const QString& reason);

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void commit();
  void revert();

  std::function<Outcome(const std::string&)> commit_;
  QString value_;
  bool committing_ = false;
  bool pending_ = false;  ///< The text has changes that the document has not taken.
};

}  // namespace tenon::ui
