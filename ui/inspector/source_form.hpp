#pragma once

#include "ui/inspector/form.hpp"

namespace tenon::ui {

/// The form of a step that reads a file: the file and the usual options. Any other option
/// shows once it is set, is found to be unusual or has a problem, or when the person asks for more.
class SourceForm : public Form {
  Q_DECLARE_TR_FUNCTIONS(SourceForm)

 public:
  SourceForm(const FormContext& context, const TransformSpec& spec);

  void refresh(const Step& step, Problems& problems) override;

 private:
  struct RareOption {
    std::string key;
    Form* field;
    bool matters = false;  ///< It stays so, or clearing a field would hide it under the person's hands.
  };

  void showRareOptions();

  std::vector<Form*> sections_;
  std::vector<RareOption> rare_;
  QToolButton* more_;
};

}  // namespace tenon::ui
