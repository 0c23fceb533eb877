#pragma once

#include "ui/inspector/function_edit.hpp"
#include "ui/inspector/live_edit.hpp"
#include "ui/inspector/option_fields.hpp"

namespace tenon::ui {

/// An option that maps new names to expressions, or to aggregations of expressions: one row for each.
class EntriesField : public OptionField {
  Q_DECLARE_TR_FUNCTIONS(EntriesField)

 public:
  EntriesField(const FormContext& context, const ParamSpec& param);

 private:
  struct Row {
    QWidget* widget;
    LiveEdit* name;
    Picker* function;  ///< Null for plain expressions.
    LiveEdit* expression;
    ProblemNote* note;
    FunctionEdit* code = nullptr;  ///< Takes the place of `expression`.
  };

  bool aggregates() const { return param().kind == ParamKind::Aggregations; }
  Row makeEntryRow(std::size_t index);
  Outcome write(std::size_t index);
  void add(const QVariant& column);
  void refreshControls(const Step& step, Problems& problems) override;

  RowList<Row>* rows_;
  Picker* add_;
};

}  // namespace tenon::ui
