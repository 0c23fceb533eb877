#pragma once

#include <QPushButton>

#include "ui/inspector/form.hpp"

namespace tenon::ui {

/// Chooses and clears the file whose rows stand in for a step's. It is hidden for a step that takes none.
class StandInField : public Form {
  Q_DECLARE_TR_FUNCTIONS(StandInField)

 public:
  explicit StandInField(const FormContext& context);

  void refresh(const Step& step, Problems& problems) override;

 private:
  /// An empty path clears it.
  void set(const std::filesystem::path& file);

  QPushButton* choose_;
  QWidget* clear_;
  ProblemNote* note_;
};

}  // namespace tenon::ui
