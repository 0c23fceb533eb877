#pragma once

#include <QCoreApplication>
#include <QToolButton>

#include "ui/inspector/form.hpp"

namespace tenon::ui {

/// Offers the sheets of the workbook that a step reads. They are listed at each click, so they are never
/// stale, and show even while the step names a sheet that is not there.
class SheetButton : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(SheetButton)

 public:
  SheetButton(const FormContext& context, const QString& objectName,
              std::function<void(const std::string&)> choose);

 private:
  void listSheets();
  void offer(const Result<std::vector<std::string>>& names);

  FormContext context_;
  std::function<void(const std::string&)> choose_;
  JobSlot job_;
};

}  // namespace tenon::ui
