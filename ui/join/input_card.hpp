#pragma once

#include <QCheckBox>
#include <QMenu>

#include "ui/document/join_gestures.hpp"
#include "ui/inspector/form.hpp"
#include "ui/inspector/live_edit.hpp"
#include "ui/join/column_list.hpp"
#include "ui/join/join_widgets.hpp"

namespace tenon::ui {

/// One input of a Join: its letter, alias, row count and columns. Its letter is the handle that moves it.
class InputCard : public QWidget {
  Q_OBJECT

 public:
  /// Refusals go to `note`.
  InputCard(FormContext context, std::size_t input, ProblemNote& note);

  void refresh(const Step& join, const JoinConfig& config);
  ColumnList& columns() const { return *columns_; }

 Q_SIGNALS:
  /// The card was dragged by its heading, and let go here.
  void movedTo(QPoint global);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  JoinGestures gestures() const { return {context_.document, context_.step}; }
  QString controlName(const QString& part) const;
  void layOut();
  void showMenu(QPoint global);
  void showColumns(const std::vector<JoinLink>& links);

  FormContext context_;
  std::size_t input_;
  ProblemNote& note_;
  LiveEdit* alias_;
  LineLabel* rows_;
  QLineEdit* filter_;
  ColumnList* columns_;
  Picker* source_;
  LineLabel* status_;
  QCheckBox* keep_;
  bool isLinked_ = true;
  bool isHeld_ = false;
};

}  // namespace tenon::ui
