#include "ui/results/rows_page.hpp"

#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

RowsPage::RowsPage(PipelineDocument& document, LiveResults& results)
    : document_(document),
      results_(results),
      grid_(new RowsGrid),
      notice_(makeParagraph({}, TextStyle::Body)) {
  notice_->setObjectName("results.notice");
  notice_->setAlignment(Qt::AlignCenter);
  notice_->setMargin(px(8));
  auto* column = makeColumn(this, 0);
  column->addWidget(grid_, 1);
  column->addWidget(notice_);
  connect(&results, &LiveResults::previewChanged, this, &RowsPage::refresh);
  connect(&results, &LiveResults::reportsChanged, this, &RowsPage::refresh);
  refresh();
}

void RowsPage::refresh() {
  const StepPreview& preview = results_.preview();
  grid_->showRows(preview.rows, preview.stale);
  grid_->setVisible(preview.rows != nullptr);
  notice_->setText(notice());
  notice_->setVisible(!notice_->text().isEmpty());
}

QString RowsPage::notice() const {
  const StepPreview& preview = results_.preview();
  if (preview.step.empty()) return tr("Select a step to see its rows.");
  if (const auto& obstacle = preview.obstacle) {
    const bool own = obstacle->step.empty() || obstacle->step == preview.step;
    return own ? wordsOf(*obstacle) : tr("Waiting for %1: %2").arg(toQt(obstacle->step), wordsOf(*obstacle));
  }
  if (!preview.rows) return tr("Reading…");
  if (preview.rows->rows.rowCount > 0) return {};
  return tr("No rows come out of %1.").arg(toQt(stepThatLostTheRows(preview.step)));
}

std::string RowsPage::stepThatLostTheRows(std::string step) const {
  const auto& steps = document_.graph().steps;
  while (const Step* current = document_.step(step)) {
    const auto empty = std::ranges::find_if(current->inputs, [&](const Input& input) {
      return input.step && results_.rowCount(steps[*input.step].name) == 0;
    });
    if (empty == current->inputs.end()) break;
    step = steps[empty->step.value_or(0)].name;
  }
  return step;
}

QString RowsPage::caption() const {
  const StepPreview& preview = results_.preview();
  if (!preview.rows || preview.obstacle) return {};
  const auto total = results_.rowCount(preview.step);
  const QString shown = rowsText(preview.rows->rows.rowCount);
  const QString rows = !preview.rows->truncated ? shown
                       : total && !results_.isCounting()
                           ? tr("%1, showing the first %2").arg(rowsText(*total), shown)
                           : tr("the first %1").arg(shown);
  return (preview.rows->provisional ? tr("%1: %2 (types are provisional)") : tr("%1: %2"))
      .arg(toQt(preview.step), rows);
}

}  // namespace tenon::ui
