#pragma once

#include <QScrollArea>

#include "ui/inspector/form.hpp"
#include "ui/inspector/live_edit.hpp"

namespace tenon::ui {

/// A field for each Jinja variable of the pipeline. Values are saved in it, under `x-tenon`.
class VariablesPage : public QScrollArea {
  Q_OBJECT

 public:
  VariablesPage(PipelineDocument& document, LiveResults& results);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  struct Row {
    QWidget* widget;
    QLabel* name;
    LiveEdit* value;
    QWidget* forget;
    QLabel* remark;
  };

  Row makeVariableRow(std::size_t index);
  /// Nothing removes the value.
  Outcome set(std::size_t index, const std::optional<std::string>& value);
  void refresh();

  PipelineDocument& document_;
  RowList<Row>* rows_;
  QLabel* help_;
  ProblemNote* note_;
};

}  // namespace tenon::ui
