// The panel for the current step: its name, and the form for its type.
#pragma once

#include <QScrollArea>
#include <map>

#include "ui/inspector/form.hpp"
#include "ui/inspector/live_edit.hpp"
#include "ui/inspector/raw_lines.hpp"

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

  /// Only the forms of their own kind have a use for more room.
  bool canWiden() const { return ownForms_.contains(type_); }
  bool isWide() const { return wide_; }
  /// Tells the form. It is the window that makes the room.
  void setWide(bool wide);

 Q_SIGNALS:
  void widthRequested(bool wide);
  /// For the current step.
  void yamlRequested();
  /// Esc was pressed.
  void dismissed();

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void refresh();
  void rebuild(const Step* step);
  void chainTabOrder();
  void placeRawLines();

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
  QPushButton* toYaml_;
  QPushButton* back_;
  RawLines* rawLines_ = nullptr;  ///< Below the form, so that it stays in sight beside any option.
  Form* form_ = nullptr;
  bool wide_ = false;
  std::vector<QWidget*> tabOrder_;
};

}  // namespace tenon::ui
