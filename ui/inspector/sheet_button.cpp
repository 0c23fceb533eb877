#include "ui/inspector/sheet_button.hpp"

#include <QMenu>

#include "core/io/excel/sheet_names.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

SheetButton::SheetButton(const FormContext& context, const QString& objectName,
                         std::function<void(const std::string&)> choose)
    : context_(context), choose_(std::move(choose)) {
  QToolButton* button = makeIconButton("chevron", objectName, tr("Choose a sheet"));
  makeRow(this, 0)->addWidget(button);
  connect(button, &QToolButton::clicked, this, &SheetButton::listSheets);
  context.results.track(job_);
}

void SheetButton::listSheets() {
  const StepReport* report = context_.results.report(context_.step);
  job_.start([this, file = report != nullptr ? report->inputFile : std::filesystem::path()](const Job& job) {
    job.deliver([this, names = readSheetNames(file, job.stop())] { offer(names); });
  });
}

void SheetButton::offer(const Result<std::vector<std::string>>& names) {
  if (!isVisible()) return;
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const std::string& name : names.value_or(std::vector<std::string>()))
    menu->addAction(plainCaption(toQt(name)), this, [this, name] { choose_(name); });
  if (menu->isEmpty()) menu->addAction(tr("The workbook cannot be read"))->setEnabled(false);
  menu->popup(mapToGlobal(rect().bottomRight()) - QPoint(menu->sizeHint().width(), 0));
}

}  // namespace tenon::ui
