// The panel for the current step: its name, and the form for its type.
#pragma once

#include <QScrollArea>
#include <map>

#include "ui/inspector/form.hpp"
#include "ui/inspector/live_edit.hpp"

namespace tenon::ui {

class Inspector : public QScrollArea {
  Q_OBJECT

 public:
  /// By transform type. Other types get the form that their spec describes.
  using OwnForms = std::map<std::string, std::function<Form*(const FormContext&)>>;

  Inspector(PipelineDocument& document, LiveResults& results, OwnForms ownForms);

  void focusName();
  /// Moves the focus to the first option that the step needs, or else to its first control.
  void focusForm();

 Q_SIGNALS:
  /// Esc was pressed.
  void dismissed();

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void refresh();
  void rebuild(const Step* step);
  void chainTabOrder();

  PipelineDocument& document_;
  LiveResults& results_;
  OwnForms ownForms_;
  std::string step_;
  std::string type_;
  QWidget* page_;
  QLabel* hint_;
  QWidget* tile_;
  LiveEdit* name_;
  QLabel* summary_;
  ProblemNote* note_;
  Form* form_ = nullptr;
  std::vector<QWidget*> tabOrder_;
};

}  // namespace tenon::ui
