#pragma once

#include <QPlainTextEdit>

#include "ui/inspector/option_fields.hpp"

namespace tenon::ui {

/// An option that is a YAML list, shown one item to a line. It enters the document whenever it parses.
class RowsField : public OptionField {
 public:
  RowsField(const FormContext& context, const ParamSpec& param);

 private:
  void refreshControls(const Step& step, Problems& problems) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void commit();
  void revert();

  QPlainTextEdit* edit_;
  QString value_;
  bool busy_ = false;     ///< The text and the document are being brought into step.
  bool pending_ = false;  ///< The text has changes that the document has not taken.
};

}  // namespace tenon::ui
