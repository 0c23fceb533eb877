#pragma once

#include "ui/inspector/completion_list.hpp"
#include "ui/inspector/form.hpp"
#include "ui/inspector/live_edit.hpp"

namespace tenon::ui {

/// A line for an expression, which completes the input's columns, functions and methods.
class ExpressionEdit : public LiveEdit {
 public:
  ExpressionEdit(const FormContext& context, std::function<Outcome(const std::string&)> commit);

 private:
  void keyPressEvent(QKeyEvent* event) override;
  void typeOver(SourceRange range, const std::string& replacement);

  CompletionList* completions_;
};

}  // namespace tenon::ui
