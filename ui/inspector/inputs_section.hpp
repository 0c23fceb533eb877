#pragma once

#include "ui/inspector/form.hpp"

namespace tenon::ui {

/// The keyboard's way to wire a step: for each input, a list of the steps that it could read.
class InputsSection : public Section {
  Q_DECLARE_TR_FUNCTIONS(InputsSection)

 public:
  InputsSection(const FormContext& context, const QString& title);

 protected:
  /// Lets a form add controls to an input's line, or lines below it. Returns what refreshes them, if
  /// anything.
  virtual std::function<void(const Step&)> extendRow(std::size_t slot, QHBoxLayout& line, QVBoxLayout& lines);

 private:
  struct Row {
    QWidget* widget;
    Picker* source;
    std::function<void(const Step&)> refreshExtension;
  };

  Row makeInputRow(std::size_t slot);
  void wireOnPick(const Picker* picker, std::optional<std::size_t> slot);
  void refreshControls(const Step& step, Problems& problems) override;

  RowList<Row>* rows_;
  Picker* add_;
};

}  // namespace tenon::ui
