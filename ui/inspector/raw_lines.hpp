#pragma once

#include <QTableWidget>

#include "ui/inspector/form.hpp"

namespace tenon::ui {

/// The start of a reader's file as it is on disk, with the lines that its options pass over dimmed.
class RawLines : public Form {
  Q_DECLARE_TR_FUNCTIONS(RawLines)

 public:
  explicit RawLines(const FormContext& context);

  void refresh(const Step& step, Problems& problems) override;

 private:
  void showLines();
  bool isSkipped(const Step& step, std::size_t line) const;

  QTableWidget* table_;
  std::vector<std::string> lines_;
};

}  // namespace tenon::ui
