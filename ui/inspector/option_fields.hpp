#pragma once

#include "ui/document/config_gestures.hpp"
#include "ui/inspector/form.hpp"

namespace tenon::ui {

/// The section for one option of a transform.
class OptionField : public Section {
  Q_DECLARE_TR_FUNCTIONS(OptionField)

 public:
  OptionField(const FormContext& context, const ParamSpec& param);
  /// With other words than the spec's, which describe the option's YAML.
  OptionField(const FormContext& context, const ParamSpec& param, const QString& title, const QString& help)
      : Section(context, param.key, title, help), param_(param) {}

 protected:
  const ParamSpec& param() const { return param_; }
  ConfigGestures gestures() const { return {context().document, context().step, param_}; }

  /// What the reader worked out for this option; null if nothing, or if the step sets it.
  const Finding* finding() const;
  bool isOfReader() const;

 private:
  const ParamSpec& param_;
};

/// Null for an option that is not shown.
OptionField* makeOptionField(const FormContext& context, const TransformSpec& spec, const ParamSpec& param);

}  // namespace tenon::ui
