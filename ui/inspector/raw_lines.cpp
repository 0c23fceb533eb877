#include "ui/inspector/raw_lines.hpp"

#include <QHeaderView>
#include <QScrollBar>

#include "core/transforms/columns.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/table_look.hpp"

namespace tenon::ui {
namespace {

constexpr int kRawLinesInSight = 7;

QString visibleLine(const std::string& line) {
  constexpr char16_t kControlPictures = 0x2400;
  QString text = toQt(line).replace('\t', QChar(u'→'));
  for (QChar& character : text)
    if (character < u' ') character = QChar(kControlPictures + character.unicode());
  return text;
}

}  // namespace

RawLines::RawLines(const FormContext& context)
    : Form(context),
      table_(named(new QTableWidget(0, 1), "inspector.rawLines", tr("The file's first lines"))) {
  applyTableLook(*table_);
  table_->setFrameShape(QFrame::StyledPanel);
  table_->setFont(ui::font(TextStyle::Code));
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setSelectionMode(QAbstractItemView::NoSelection);
  table_->horizontalHeader()->hide();
  table_->horizontalHeader()->setStretchLastSection(true);
  table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  QHeaderView* numbers = table_->verticalHeader();
  numbers->show();
  numbers->setFont(ui::font(TextStyle::Small));
  numbers->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
  numbers->setMinimumSectionSize(px(18));
  numbers->setDefaultSectionSize(px(18));
  table_->setFixedHeight(kRawLinesInSight * px(18) + table_->horizontalScrollBar()->sizeHint().height() +
                         2 * table_->frameWidth());

  auto* column = makeColumn(this, 4);
  column->addWidget(makeLabel(tr("The file's first lines"), TextStyle::Strong));
  column->addWidget(table_);
  connect(&context.results, &LiveResults::previewChanged, this, &RawLines::showLines);
}

void RawLines::refresh(const Step& /*step*/, Problems& /*problems*/) { showLines(); }

void RawLines::showLines() {
  const StepPreview& preview = context().results.preview();
  const Step* step = context().document.step(context().step);
  if (step == nullptr || preview.step != step->name) return;
  if (lines_ != preview.rawLines) {
    lines_ = preview.rawLines;
    table_->setRowCount(static_cast<int>(lines_.size()));
    for (int row = 0; row < table_->rowCount(); ++row)
      table_->setItem(row, 0, new QTableWidgetItem(visibleLine(lines_[row])));
  }
  for (int row = 0; row < table_->rowCount(); ++row) {
    QTableWidgetItem* item = table_->item(row, 0);
    const bool skipped = isSkipped(*step, row);
    QFont font = table_->font();
    font.setStrikeOut(skipped);
    item->setFont(font);
    item->setFlags(skipped ? Qt::NoItemFlags : Qt::ItemIsEnabled);
    item->setToolTip(skipped ? tr("This line is skipped.") : QString());
    item->setData(Qt::AccessibleDescriptionRole, item->toolTip());
  }
}

bool RawLines::isSkipped(const Step& step, std::size_t line) const {
  const auto inEffect = [&](const char* option) {
    if (const yaml::Node* set = step.config->find(option)) return *set;
    const Finding* found = context().finding(option);
    return found != nullptr ? findingAsYaml(*found) : yaml::Node();
  };
  const std::string comment = inEffect("comment").text;
  return std::cmp_less(line, inEffect("skiprows").integer) ||
         (!comment.empty() && lines_[line].starts_with(comment));
}

}  // namespace tenon::ui
