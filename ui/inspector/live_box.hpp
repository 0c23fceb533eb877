#pragma once

#include <QPlainTextEdit>
#include <functional>

#include "ui/document/pipeline_document.hpp"

namespace tenon::ui {

/// LiveEdit for several lines of code or YAML. It commits at each key, and grows with its text.
class LiveBox : public QWidget {
  Q_OBJECT

 public:
  LiveBox(const QString& objectName, const QString& title, int leastLines,
          std::function<Outcome(const std::string&)> commit);

  void showValue(const QString& value);
  void setPlaceholderText(const QString& text) { edit_->setPlaceholderText(text); }

 Q_SIGNALS:
  /// Why the text was not taken; empty once it is, or is withdrawn.
  void refused(const QString& reason);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void commit();
  void revert();
  void fitLines();

  std::function<Outcome(const std::string&)> commit_;
  int leastLines_;
  QPlainTextEdit* edit_;
  QString value_;
  bool busy_ = false;     ///< The text and the document are being brought into step.
  bool pending_ = false;  ///< The text has changes that the document has not taken.
};

}  // namespace tenon::ui
