#include "ui/results/view_tools.hpp"

#include <QRegularExpression>
#include <QRegularExpressionValidator>
#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

constexpr int kFilterPauseMs = 250;

}  // namespace

ViewTools::ViewTools(LiveResults& results)
    : results_(results),
      chip_(new QPushButton),
      output_(named(new QComboBox, "results.output", tr("Output"))),
      filter_(named(new QLineEdit, "results.filter", tr("Filter the rows in view"))),
      rowNumber_(named(new QLineEdit, "results.goTo", tr("Go to row"))) {
  chip_->setObjectName("results.chip");
  chip_->setIcon(icon("close", Role::Accent));
  chip_->setToolTip(tr("Show all rows again"));
  chip_->hide();
  filter_->setPlaceholderText(tr("Filter: text, or qty > 5"));
  filter_->setToolTip(
      plainTip(tr("Text to find in any cell, or a Python condition. The pipeline does not change.")));
  filter_->setClearButtonEnabled(true);
  filter_->setFixedWidth(px(220));
  rowNumber_->setPlaceholderText(rowNumber_->accessibleName());
  rowNumber_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9][0-9,. ]{0,17}"), this));
  rowNumber_->setFixedWidth(px(104));
  auto* row = makeRow(this, 8);
  output_->hide();
  output_->setFixedWidth(px(128));
  row->addWidget(output_);
  row->addWidget(chip_);
  row->addWidget(filter_);
  row->addWidget(rowNumber_);

  typing_.setSingleShot(true);
  typing_.setInterval(kFilterPauseMs);
  connect(&typing_, &QTimer::timeout, this, &ViewTools::applyFilter);
  connect(filter_, &QLineEdit::textEdited, &typing_, qOverload<>(&QTimer::start));
  connect(filter_, &QLineEdit::editingFinished, this, &ViewTools::applyFilter);
  connect(rowNumber_, &QLineEdit::returnPressed, this, &ViewTools::chooseRow);
  connect(chip_, &QPushButton::clicked, this, [this] { results_.setView({}); });
  connect(&results, &LiveResults::viewChanged, this, &ViewTools::followView);
  connect(&results, &LiveResults::previewChanged, this, &ViewTools::followOutputs);
  connect(output_, &QComboBox::activated, this,
          [this] { results_.showOutput(output_->currentData().toString().toStdString()); });
}

void ViewTools::showPart(const RowView& view, const QString& chip) {
  chip_->setText(plainCaption(chip_->fontMetrics().elidedText(chip, Qt::ElideMiddle, px(240))));
  chip_->setAccessibleName(tr("Showing only: %1. Show all rows again").arg(chip));
  results_.setView(view);
}

void ViewTools::followView() {
  const RowView& view = results_.preview().view;
  typing_.stop();
  chip_->setVisible(view.part.has_value());
  if (filter_->text() != toQt(view.filter)) filter_->setText(toQt(view.filter));
}

void ViewTools::followOutputs() {
  QStringList tags;
  QStringList listed;
  for (const std::string& tag : results_.previewableOutputs()) tags.append(toQt(tag));
  for (int row = 0; row < output_->count(); ++row) listed.append(output_->itemData(row).toString());
  if (tags != listed) {
    output_->clear();
    for (const QString& tag : tags) output_->addItem(tag.isEmpty() ? tr("Main output") : tag, tag);
  }
  output_->setCurrentIndex(static_cast<int>(tags.indexOf(toQt(results_.preview().tag))));
  output_->setVisible(tags.size() > 1);
}

void ViewTools::applyFilter() {
  RowView view = results_.preview().view;
  view.filter = filter_->text().toStdString();
  results_.setView(view);
}

void ViewTools::chooseRow() {
  const std::uint64_t number =
      rowNumber_->text().removeIf([](QChar c) { return !c.isDigit(); }).toULongLong();
  rowNumber_->clear();
  Q_EMIT rowChosen(std::max<std::uint64_t>(number, 1) - 1);
}

}  // namespace tenon::ui
