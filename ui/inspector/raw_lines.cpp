#include "ui/inspector/raw_lines.hpp"

#include <QHeaderView>
#include <QScrollBar>

#include "core/transforms/columns.hpp"
#include "ui/document/data_files.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/table_look.hpp"

namespace tenon::ui {
namespace {

constexpr int kRawLinesInSight = 6;

QString visibleLine(const std::string& line) {
  constexpr char16_t kControlPictures = 0x2400;
  QString text = toQt(line).replace('\t', QChar(u'→'));
  for (QChar& character : text)
    if (character < u' ') character = QChar(kControlPictures + character.unicode());
  return text;
}

}  // namespace

RawLines::RawLines(const PipelineDocument& document, const LiveResults& results, QWidget* parent)
    : QWidget(parent),
      document_(document),
      results_(results),
      table_(named(new QTableWidget(0, 1), "inspector.rawLines", tr("The file's first lines"))) {
  applyTableLook(*table_);
  table_->setTextElideMode(Qt::ElideNone);
  table_->setFont(ui::font(TextStyle::Code));
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setSelectionMode(QAbstractItemView::NoSelection);
  table_->horizontalHeader()->hide();

  QHeaderView* numbers = table_->verticalHeader();
  numbers->show();
  numbers->setFont(ui::font(TextStyle::Small));
  numbers->setMinimumWidth(px(24));
  numbers->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
  numbers->setMinimumSectionSize(px(18));
  numbers->setDefaultSectionSize(px(18));
  table_->setFixedHeight(kRawLinesInSight * px(18) + table_->horizontalScrollBar()->sizeHint().height());

  QToolButton* toggle = makeDisclosure("inspector.rawLines.toggle", table_->accessibleName());
  toggle->setFont(ui::font(TextStyle::SmallStrong));
  toggle->setChecked(true);
  auto* column = makeColumn(this, 0);
  column->addWidget(makeDivider());
  column->addWidget(toggle, 0, Qt::AlignLeft);
  column->addWidget(table_);
  hide();

  connect(toggle, &QToolButton::toggled, this, [this](bool isOpen) {
    table_->setVisible(isOpen);
    Q_EMIT heightChanged();
  });
  connect(&results, &LiveResults::previewChanged, this, &RawLines::refresh);
  connect(&results, &LiveResults::reportsChanged, this, &RawLines::refresh);
}

void RawLines::refresh() {
  const StepPreview& preview = results_.preview();
  const Step* step = document_.step(preview.step);
  const TransformSpec* spec = step != nullptr ? findSpec(step->type) : nullptr;
  const bool isWanted = spec != nullptr && readsText(*spec);
  if (isWanted == isHidden()) {
    setVisible(isWanted);
    Q_EMIT heightChanged();
  }
  if (!isWanted) return;
  if (lines_ != preview.rawLines) {
    lines_ = preview.rawLines;
    table_->setRowCount(0);
    table_->setRowCount(static_cast<int>(lines_.size()));
    for (int row = 0; row < table_->rowCount(); ++row)
      table_->setItem(row, 0, new QTableWidgetItem(visibleLine(lines_[row])));
  }
  dimSkippedLines(*step);
  table_->resizeColumnToContents(0);
}

void RawLines::dimSkippedLines(const Step& step) {
  const auto inEffect = [&](const char* option) {
    if (const yaml::Node* set = step.config->find(option)) return *set;
    const Finding* found = results_.finding(step.name, option);
    return found != nullptr ? findingAsYaml(*found) : yaml::Node();
  };
  const yaml::Node skipRows = inEffect("skiprows");
  const std::string comment = inEffect("comment").text;
  const std::int64_t footer = lines_.size() < LiveResults::kRawLines ? inEffect("skipfooter").integer : 0;
  for (int row = 0; row < table_->rowCount(); ++row) {
    const bool isSkipped =
        row < skipRows.integer || std::ranges::contains(skipRows.items, row, &yaml::Node::integer) ||
        table_->rowCount() - row <= footer || (!comment.empty() && lines_[row].starts_with(comment));
    QFont font = table_->font();
    font.setStrikeOut(isSkipped);
    QTableWidgetItem* item = table_->item(row, 0);
    item->setFont(font);
    item->setFlags(isSkipped ? Qt::NoItemFlags : Qt::ItemIsEnabled);
    item->setToolTip(isSkipped ? tr("This line is skipped.") : QString());
    item->setData(Qt::AccessibleDescriptionRole, item->toolTip());
  }
}

}  // namespace tenon::ui
