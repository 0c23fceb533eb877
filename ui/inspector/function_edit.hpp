#pragma once

#include "ui/inspector/live_box.hpp"
#include "ui/inspector/live_edit.hpp"
#include "ui/inspector/problem_note.hpp"

namespace tenon::ui {

/// Python that stands where an expression could: the code of a `callable`, or a `path` and a `name`. It is
/// hidden for any other value.
class FunctionEdit : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(FunctionEdit)

 public:
  using Commit = std::function<Outcome(const std::string& key, const std::string& text)>;

  /// `name` leads the object names.
  FunctionEdit(const QString& name, const ProblemNote& note, const Commit& commit);

  void showValue(const yaml::Node* value);

 private:
  LiveBox* code_;
  QWidget* inFile_;
  LiveEdit* path_;
  LiveEdit* function_;
};

}  // namespace tenon::ui
