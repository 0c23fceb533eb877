// The rows that the last edit to a Join gained and lost.
#include <QHeaderView>
#include <QTabBar>
#include <QTableView>
#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/join/join_section.hpp"
#include "ui/join/join_widgets.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/table_look.hpp"

namespace tenon::ui {
namespace {

class ChangedRows : public QAbstractTableModel {
  Q_DECLARE_TR_FUNCTIONS(ChangedRows)

 public:
  using QAbstractTableModel::QAbstractTableModel;

  void showRows(const Preview& rows) {
    beginResetModel();
    rows_ = rows;
    endResetModel();
  }

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(rows_.rows.rowCount);
  }
  int columnCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(rows_.schema.size());
  }

  QVariant data(const QModelIndex& index, int role) const override {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ForegroundRole)) return {};
    const auto [state, text] = rows_.rows.columns[index.column()].display(index.row());
    if (role == Qt::ForegroundRole) return color(state == CellState::Null ? Role::Muted : Role::Text);
    return state == CellState::Null ? tr("null") : toQt(text);
  }

  QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal || section >= columnCount({})) return {};
    return toQt(rows_.schema[section].name);
  }

 private:
  Preview rows_;
};

class ChangesSection : public JoinSection {
  Q_DECLARE_TR_FUNCTIONS(ChangesSection)

 public:
  explicit ChangesSection(const FormContext& context)
      : JoinSection(context, "changes", {}),
        status_(makeParagraph({})),
        sides_(named(new QTabBar, controlName("sides"), tr("Rows gained or lost"))),
        model_(new ChangedRows(this)),
        view_(named(new QTableView, controlName(), tr("Rows that changed"))) {
    status_->setObjectName(controlName("status"));
    sides_->setExpanding(false);
    sides_->addTab({});
    sides_->addTab({});
    view_->setModel(model_);
    view_->horizontalHeader()->setResizeContentsPrecision(0);
    applyTableLook(*view_);
    controls()->addWidget(status_);
    controls()->addWidget(sides_);
    controls()->addWidget(view_, 1);
    controls()->addStretch();
    connect(sides_, &QTabBar::currentChanged, this, [this] { showSide(); });
  }

 private:
  void showSide() {
    const RowChanges& changes = figures().details().changes.orEmpty();
    model_->showRows(sides_->currentIndex() == 0 ? changes.gained : changes.lost);
    view_->resizeColumnsToContents();
    for (int column = 0; column < model_->columnCount({}); ++column)
      view_->setColumnWidth(column, std::min(view_->columnWidth(column) + px(12), px(240)));
  }

  static QString statusOf(const Figure<RowChanges>& changes) {
    if (changes.obstacle) return wordsOf(*changes.obstacle);
    if (!changes.value)
      return changes.stale ? tr("Comparing…")
                           : tr("After an edit to this Join, the rows that it gained and lost show here.");
    if (changes.value->gainedCount + changes.value->lostCount == 0)
      return tr("The last edit to this Join changed no row.");
    return tr("Against the result before the last edit to this Join. Up to 1,000 of each are listed.");
  }

  void refreshControls(const Step&, Problems&) override {
    const auto& found = figures().details().changes;
    const RowChanges& changes = found.orEmpty();
    status_->setText(statusOf(found));
    sides_->setTabText(0, tr("Gained: %1").arg(rowsText(changes.gainedCount)));
    sides_->setTabText(1, tr("Lost: %1").arg(rowsText(changes.lostCount)));
    for (QWidget* part : std::initializer_list<QWidget*>{sides_, view_}) {
      part->setVisible(changes.gainedCount + changes.lostCount > 0);
      setDimmed(*part, found.stale);
    }
    const bool hasLanded = std::exchange(wasStale_, found.stale) && !found.stale;
    if (!hasLanded) return;
    sides_->setCurrentIndex(changes.gainedCount == 0 ? 1 : 0);
    showSide();
  }

  QLabel* status_;
  QTabBar* sides_;
  ChangedRows* model_;
  QTableView* view_;
  bool wasStale_ = true;
};

}  // namespace

Form* makeJoinChangesSection(const FormContext& context) { return new ChangesSection(context); }

}  // namespace tenon::ui
