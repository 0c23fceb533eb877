#include "ui/results/rows_page.hpp"

#include <QFileDialog>
#include <QHeaderView>
#include <algorithm>

#include "ui/document/data_files.hpp"
#include "ui/document/text.hpp"
#include "ui/jobs/step_prompts.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

QToolButton* makeTextButton(const QString& objectName, const QString& text) {
  auto* button = named(new QToolButton, objectName, text);
  button->setText(text);
  button->setAutoRaise(true);
  return button;
}

}  // namespace

RowsPage::RowsPage(PipelineDocument& document, LiveResults& results)
    : document_(document),
      results_(results),
      rows_(results),
      exports_(results, rows_),
      tools_(new ViewTools(results)),
      grid_(new RowsGrid(rows_)),
      notice_(makeParagraph({}, TextStyle::Body)),
      message_(makeParagraph({})),
      stretch_(makeLabel({}, TextStyle::Small, Role::Muted)),
      earlier_(makeTextButton("results.earlier", tr("Earlier rows"))),
      later_(makeTextButton("results.later", tr("Later rows"))),
      footer_(makeFooter()),
      standIn_(makeParagraph({}, TextStyle::SmallStrong, Role::Warning)) {
  standIn_->setObjectName("results.standIn");
  standIn_->setContentsMargins(px(12), px(4), px(12), px(4));
  notice_->setObjectName("results.notice");
  notice_->setAlignment(Qt::AlignCenter);
  notice_->setMargin(px(8));
  auto* column = makeColumn(this, 0);
  column->addWidget(standIn_);
  column->addWidget(grid_, 1);
  column->addWidget(notice_);
  column->addWidget(footer_);
  addGridActions();

  connect(grid_->horizontalHeader(), &QHeaderView::sectionClicked, this, &RowsPage::cycleSort);
  connect(grid_->horizontalHeader(), &QHeaderView::sectionDoubleClicked, this, &RowsPage::cycleSort);
  connect(tools_, &ViewTools::rowChosen, this, [this](std::uint64_t row) {
    grid_->goToRow(row);
    grid_->setFocus();
  });
  connect(&rows_, &PagedRows::replaced, this, &RowsPage::dismissMessage);
  connect(grid_->selectionModel(), &QItemSelectionModel::currentChanged, this, &RowsPage::dismissMessage);
  connect(&rows_, &PagedRows::changed, this, &RowsPage::refresh);
  connect(&exports_, &RowExports::savingChanged, this, &RowsPage::refresh);
  connect(&exports_, &RowExports::reported, this, [this](const QString& sentence) {
    message_->setText(sentence);
    refreshFooter();
  });
  // Queued, so that the grid is on show and has its width.
  connect(&grid_->rowsModel(), &RowsModel::columnsChanged, this, &RowsPage::revealAppendedFields,
          Qt::QueuedConnection);
  connect(grid_->model(), &RowsModel::modelReset, this, &RowsPage::refreshFooter);
  refresh();
}

// The grid refers to `rows_`, which goes before the base class would delete its children.
RowsPage::~RowsPage() { delete grid_; }

// They are what the step is about, and come after all of its input's.
void RowsPage::revealAppendedFields() {
  const Step* step = document_.step(results_.preview().step);
  const yaml::Node* append = step != nullptr ? step->config->find("append") : nullptr;
  if (append != nullptr && append->integer != 0) grid_->scrollToLastColumn();
}

QWidget* RowsPage::makeFooter() {
  message_->setObjectName("results.message");
  stretch_->setObjectName("results.stretch");
  auto* footer = new QWidget;
  footer->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  auto* row = makeRow(footer, 8);
  row->setContentsMargins(px(12), px(2), px(8), px(2));
  row->addWidget(message_, 1);
  row->addWidget(stretch_);
  for (QToolButton* button : {earlier_, later_}) {
    button->setFont(ui::font(TextStyle::SmallStrong));
    button->setFixedHeight(px(20));
    row->addWidget(button);
  }
  connect(earlier_, &QToolButton::clicked, this,
          [this] { grid_->goToRow(grid_->rowsModel().firstRow() - RowsModel::kStretchRows); });
  connect(later_, &QToolButton::clicked, this,
          [this] { grid_->goToRow(grid_->rowsModel().firstRow() + RowsModel::kStretchRows); });
  return footer;
}

void RowsPage::addGridActions() {
  const auto add = [this](const char* name, const QString& text, const QKeySequence& keys, auto work) {
    QAction* action = grid_->addAction(text, keys, this, work);
    action->setObjectName(name);
    action->setShortcutContext(Qt::WidgetShortcut);
    return action;
  };
  const auto copy = [this](bool withNames) {
    return [this, withNames] {
      if (const auto cells = grid_->selectedCells()) exports_.copy(*cells, withNames);
    };
  };
  const auto sort = [this](std::optional<Qt::SortOrder> order) {
    return [this, order] { sortBy(std::max(grid_->currentIndex().column(), 0), order); };
  };
  add("copyRowsAction", tr("&Copy"), QKeySequence::Copy, copy(false));
  add("copyRowsWithNamesAction", tr("Copy with column &names"), tr("Ctrl+Shift+C"), copy(true));
  add("selectRowsAction", tr("Se&lect all"), QKeySequence::SelectAll, [this] { grid_->selectAll(); });
  add("sortUpAction", tr("Sort by this column, &ascending"), tr("Alt+Up"), sort(Qt::AscendingOrder));
  add("sortDownAction", tr("Sort by this column, &descending"), tr("Alt+Down"), sort(Qt::DescendingOrder));
  add("unsortAction", tr("Do not &sort"), {}, sort(std::nullopt));
  save_ = add("saveRowsAction", {}, {},
              [this] { exports_.isSaving() ? exports_.stopSaving() : chooseFileAndSave(); });
  grid_->setContextMenuPolicy(Qt::ActionsContextMenu);

  auto* button = makeTextButton("results.save", {});
  button->setDefaultAction(save_);
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  connect(save_, &QAction::changed, button, [this, button] { button->setAccessibleName(save_->text()); });
  tools_->layout()->addWidget(button);
}

void RowsPage::sortBy(int column, std::optional<Qt::SortOrder> order) {
  RowView view = results_.preview().view;
  view.sortField = order ? std::optional<std::size_t>(column) : std::nullopt;
  view.descending = order == Qt::DescendingOrder;
  results_.setView(view);
}

void RowsPage::cycleSort(int column) {
  const RowView& view = results_.preview().view;
  if (view.sortField != static_cast<std::size_t>(column)) return sortBy(column, Qt::AscendingOrder);
  const bool isLast = view.descending || results_.preview().obstacle;
  sortBy(column, isLast ? std::nullopt : std::optional(Qt::DescendingOrder));
}

void RowsPage::chooseFileAndSave() {
  const auto source = rows_.source();
  if (!source) return;
  const QString name = toQt(results_.preview().name()).replace('/', '_') + " rows.csv";
  QStringList filters;
  QStringList suffixes;
  for (const TransformSpec& spec : transformSpecs()) {
    // A text file has room for one column only.
    if (!spec.plainSink || spec.type == "WriteToText") continue;
    filters.append(filePatterns(spec).join(' '));
    suffixes.append(toQt(spec.extensions.front()));
  }
  QFileDialog dialog(this, tr("Save rows as"), pathToQt(document_.folder() / toPath(name)));
  dialog.setNameFilters(filters);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffixes.front());
  connect(&dialog, &QFileDialog::filterSelected, this,
          [&](const QString& filter) { dialog.setDefaultSuffix(suffixes.value(filters.indexOf(filter))); });
  if (dialog.exec() == QDialog::Accepted) exports_.save(*source, toPath(dialog.selectedFiles().constFirst()));
}

void RowsPage::refresh() {
  grid_->setVisible(results_.preview().rows != nullptr);
  const QStringList& standIns = results_.standInsBehind(results_.preview().step);
  standIn_->setText(
      tr("These rows come from a stand-in for %1, not from the real data.").arg(standIns.join(", ")));
  standIn_->setVisible(!standIns.isEmpty() && !grid_->isHidden());
  notice_->setText(notice());
  notice_->setVisible(!notice_->text().isEmpty());
  save_->setText(exports_.isSaving() ? tr("Stop saving") : tr("Save rows as…"));
  save_->setEnabled(exports_.isSaving() || rows_.source());
  refreshFooter();
}

void RowsPage::dismissMessage() {
  if (exports_.isSaving()) return;
  message_->clear();
  refreshFooter();
}

void RowsPage::refreshFooter() {
  const std::uint64_t first = grid_->rowsModel().firstRow();
  const std::uint64_t end = first + grid_->model()->rowCount();
  const bool isStretch = rows_.extent() > RowsModel::kStretchRows;
  stretch_->setText(tr("Scrolling through rows %1 to %2").arg(groupedNumber(first + 1), groupedNumber(end)));
  earlier_->setEnabled(first > 0);
  later_->setEnabled(end < rows_.extent());
  for (QWidget* control : std::initializer_list<QWidget*>{stretch_, earlier_, later_})
    control->setVisible(isStretch);
  footer_->setVisible(isStretch || !message_->text().isEmpty());
}

QString RowsPage::notice() const {
  const StepPreview& preview = results_.preview();
  if (preview.step.empty()) return tr("Select a step to see its rows.");
  if (const Problems own = withPrompts(results_.problemsOf(preview.step));
      !own.empty() && isPrompt(own.front()))
    return wordsOf(own.front().diagnostic);
  if (const auto& obstacle = preview.obstacle ? preview.obstacle : rows_.fault())
    return obstacleText(*obstacle, preview.step);
  if (!preview.rows) return tr("Reading…");
  return preview.rows->rows.rowCount > 0 ? QString() : whyNoRows();
}

QString RowsPage::whyNoRows() const {
  const std::string step = results_.preview().name();
  const RowView& view = rows_.view();
  if (!view.filter.empty() && (view.part || results_.rowCount(step) != 0))
    return tr("No rows match the filter “%1”.").arg(toQt(view.filter));
  if (view.part) return tr("There are no such rows.");
  const std::string culprit = stepThatLostTheRows(step);
  return (culprit == step ? tr("No rows come out of %1.")
                          : tr("No rows get here, because none come out of %1."))
      .arg(toQt(culprit));
}

std::string RowsPage::stepThatLostTheRows(std::string step) const {
  const Document& graph = document_.graph();
  while (const Step* current = document_.step(step)) {
    const auto empty = std::ranges::find_if(current->inputs, [&](const Input& input) {
      return input.step && results_.rowCount(OutputPort::of(graph, input).name()) == 0;
    });
    if (empty == current->inputs.end()) break;
    step = OutputPort::of(graph, *empty).name();
  }
  return step;
}

QString RowsPage::caption() const {
  const StepPreview& preview = results_.preview();
  if (!preview.rows || preview.obstacle) return {};
  const auto total = results_.rowCount(preview.name());
  auto inView = results_.viewRowCount();
  if (!inView && preview.view.filter.empty() && !preview.view.part) inView = total;
  const bool isNarrowed = !preview.view.filter.empty() && !preview.view.part && total;
  const QString rows = !inView      ? tr("counting")
                       : isNarrowed ? tr("%1 of %2").arg(groupedNumber(*inView), rowsText(*total))
                                    : rowsText(*inView);
  return (preview.rows->provisional ? tr("%1: %2 (types are provisional)") : tr("%1: %2"))
      .arg(toQt(preview.name()), rows);
}

}  // namespace tenon::ui
