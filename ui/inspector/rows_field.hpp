#pragma once

#include "ui/inspector/live_box.hpp"
#include "ui/inspector/option_fields.hpp"

namespace tenon::ui {

/// An option that takes several lines: a query, or YAML with an item or an entry to a line. YAML enters the
/// document whenever it parses.
class RowsField : public OptionField {
 public:
  RowsField(const FormContext& context, const ParamSpec& param);

 private:
  void refreshControls(const Step& step, Problems& problems) override;

  LiveBox* box_;
};

}  // namespace tenon::ui
