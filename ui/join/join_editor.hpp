#pragma once

#include <QTabBar>

#include "ui/inspector/form.hpp"

namespace tenon::ui {

/// A Join's form when it has the width of the window: what a person sets is on the left, and what comes of it
/// on the right.
class JoinEditor : public Form {
  Q_DECLARE_TR_FUNCTIONS(JoinEditor)

 public:
  explicit JoinEditor(const FormContext& context);

  void refresh(const Step& step, Problems& problems) override;

 private:
  Form* keep(Form* section);
  QLayout* layOutKeys();
  QLayout* layOutOutcome();
  void showTitles(const Step& step, const Problems& problems);

  std::vector<Form*> sections_;
  QHBoxLayout* halves_;
  QTabBar* tabs_;
  ProblemNote* errors_;
  ProblemNote* warnings_;
};

}  // namespace tenon::ui
