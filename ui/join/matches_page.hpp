#pragma once

#include <QLabel>

#include "ui/inspector/form.hpp"

namespace tenon::ui {

/// The dock's tab for the stages of the Join that is the current step.
class MatchesPage : public QWidget {
  Q_OBJECT

 public:
  MatchesPage(PipelineDocument& document, LiveResults& results);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void refresh();

  PipelineDocument& document_;
  LiveResults& results_;
  QWidget* content_;
  QLabel* hint_;
  std::string step_;
  Form* stages_ = nullptr;
};

}  // namespace tenon::ui
