// Which columns leave a Join, and under what names.
#include <QHeaderView>
#include <QTableView>

#include "ui/document/join_gestures.hpp"
#include "ui/join/field_table.hpp"
#include "ui/join/join_form.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/table_look.hpp"

namespace tenon::ui {
namespace {

/// Up to this many rows the table grows, and the form scrolls as one. Past it the table scrolls by itself.
constexpr int kMostFieldRowsShown = 60;

class FieldsSection : public Section {
  Q_DECLARE_TR_FUNCTIONS(FieldsSection)

 public:
  explicit FieldsSection(const FormContext& context)
      : Section(context, "fields", tr("Fields")),
        table_(new JoinFieldTable(this)),
        view_(named(new QTableView, controlName(), tr("Fields"))) {
    view_->setModel(table_);
    applyTableLook(*view_);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    view_->setEditTriggers(QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    view_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    controls()->addWidget(view_);
    connect(view_, &QTableView::clicked, this, [this](const QModelIndex& cell) {
      if (cell.flags().testFlag(Qt::ItemIsEditable)) view_->edit(cell);
    });
    connect(table_, &JoinFieldTable::keepRequested, this, [this](const JoinColumn& column, bool keep) {
      note()->showOutcome(gestures().keepColumn(surroundings(), column, keep));
    });
    connect(table_, &JoinFieldTable::renameRequested, this,
            [this](const JoinColumn& column, const QString& name) {
              note()->showOutcome(gestures().renameColumn(surroundings(), column, name.toStdString()));
            });
  }

 private:
  JoinGestures gestures() const { return {context().document, context().step}; }

  JoinSurroundings surroundings() const {
    const auto& [document, results, name, widen] = context();
    JoinSurroundings join;
    for (std::size_t slot = 0; slot < document.step(name)->inputs.size(); ++slot)
      join.inputs.push_back(results.inputSchema(name, slot));
    if (const StepReport* report = results.report(name); report != nullptr && report->join)
      join.outline = &*report->join;
    return join;
  }

  void refreshControls(const Step&, Problems&) override {
    table_->showColumns(joinColumns(gestures().config(), surroundings()));
    const int rows = std::min(table_->rowCount({}), kMostFieldRowsShown);
    view_->setFixedHeight(view_->horizontalHeader()->sizeHint().height() +
                          rows * view_->verticalHeader()->defaultSectionSize());
  }

  JoinFieldTable* table_;
  QTableView* view_;
};

}  // namespace

Form* makeJoinFieldsSection(const FormContext& context) { return new FieldsSection(context); }

}  // namespace tenon::ui
