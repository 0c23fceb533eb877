// Which columns leave a Join, under what names and in what order.
#include <QHeaderView>
#include <algorithm>
#include <set>

#include "ui/document/text.hpp"
#include "ui/join/field_table.hpp"
#include "ui/join/field_view.hpp"
#include "ui/join/join_section.hpp"
#include "ui/join/join_widgets.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

/// Up to this many rows the narrow table grows, and the form scrolls as one. Past it the table scrolls by
/// itself.
constexpr int kMostFieldRowsShown = 60;

class FieldsSection : public JoinSection {
  Q_DECLARE_TR_FUNCTIONS(FieldsSection)

 public:
  FieldsSection(const FormContext& context, JoinRoom room)
      : JoinSection(context, "fields", room == JoinRoom::Narrow ? tr("Fields") : QString(),
                    tr("Click a name to change it. Drag a row, or press Alt+Up or Alt+Down, to move it.")),
        room_(room),
        table_(new JoinFieldTable(this)),
        view_(named(new FieldView, controlName(), tr("Fields"))),
        rename_(makeSmallButton(tr("Give the clashing fields readable names"), controlName("clashes"))) {
    view_->setModel(table_);
    QHeaderView& header = *view_->horizontalHeader();
    header.setSectionResizeMode(QHeaderView::Stretch);
    header.setSectionResizeMode(JoinFieldTable::kNoteColumn, QHeaderView::Fixed);
    header.resizeSection(JoinFieldTable::kNoteColumn, px(108));
    view_->setColumnHidden(JoinFieldTable::kNoteColumn, room == JoinRoom::Narrow);
    controls()->addWidget(rename_, 0, Qt::AlignLeft);
    controls()->addWidget(view_);
    connect(rename_, &QPushButton::clicked, this,
            [this] { note()->showOutcome(gestures().renameClashes(surroundings())); });
    connect(view_, &FieldView::rowDropped, this, &FieldsSection::moveRow);
    connect(view_, &FieldView::rowNudged, this,
            [this](int row, int direction) { moveRow(row, row + direction); });
    connect(table_, &JoinFieldTable::keepRequested, this, [this](const Row& row, bool keep) {
      note()->showOutcome(row.isHeading ? gestures().keepAllColumns(surroundings(), row.column.input, keep)
                                        : gestures().keepColumn(surroundings(), row.column, keep));
    });
    connect(table_, &JoinFieldTable::renameRequested, this,
            [this](const JoinColumn& column, const QString& name) {
              note()->showOutcome(gestures().renameColumn(surroundings(), column, name.toStdString()));
            });
  }

 private:
  using Row = JoinFieldTable::Row;

  JoinSurroundings surroundings() const {
    const LiveResults& results = context().results;
    JoinSurroundings known;
    for (std::size_t slot = 0; slot < join().inputs.size(); ++slot)
      known.inputs.push_back(results.inputSchema(context().step, slot));
    if (const StepReport* report = results.report(context().step); report != nullptr && report->join)
      known.outline = &*report->join;
    return known;
  }

  /// To the place of the first kept column at or past `target`.
  void moveRow(int row, int target) {
    const std::vector<Row> rows = table_->rows();
    const auto isKept = [&](int index) { return !rows[index].column.name.empty(); };
    const int direction = target > row ? 1 : -1;
    const auto inRange = [&] { return target >= 0 && std::cmp_less(target, rows.size()); };
    // A drop on its own heading means the top of that input, not the end of the one before.
    if (inRange() && rows[target].isHeading && direction < 0 && target + 1 < row) ++target;
    while (inRange() && !isKept(target)) target += direction;
    if (!inRange() || !isKept(row)) return;
    view_->setCurrentIndex(table_->index(target, JoinFieldTable::kFieldColumn));
    note()->showOutcome(gestures().moveColumn(surroundings(), rows[row].column, rows[target].column));
  }

  std::vector<Row> rowsOf(const Step& step) const {
    const auto columns = joinColumns(gestures().config(), surroundings());
    std::set<std::string_view> names;
    for (const JoinColumn& column : columns) names.insert(column.name);
    std::vector<Row> rows;
    std::size_t heading = 0;
    for (const JoinColumn& column : columns) {
      const std::string& alias = step.inputs[column.input].alias;
      if (rows.empty() || rows.back().column.input != column.input) {
        heading = rows.size();
        rows.push_back(
            {.column = {.input = column.input}, .isHeading = true, .alias = toQt(alias), .isTicked = true});
      }
      rows.push_back({.column = column,
                      .isTicked = !column.name.empty(),
                      .isNew = figures().isNewColumn(step, column.input, column.field),
                      .wasTaken = column.name == alias + "_" + column.field && names.contains(column.field)});
      rows[heading].isTicked = rows[heading].isTicked && rows.back().isTicked;
      rows[heading].hasTickedColumn |= rows.back().isTicked;
    }
    return rows;
  }

  void refreshControls(const Step& step, Problems&) override {
    table_->showRows(rowsOf(step));
    rename_->setVisible(
        std::ranges::any_of(table_->rows(), [](const Row& row) { return row.column.clashes; }));
    if (room_ != JoinRoom::Narrow) return;
    const int rows = std::min(table_->rowCount({}), kMostFieldRowsShown);
    view_->setFixedHeight(view_->horizontalHeader()->sizeHint().height() +
                          (rows * view_->verticalHeader()->defaultSectionSize()));
  }

  JoinRoom room_;
  JoinFieldTable* table_;
  FieldView* view_;
  QPushButton* rename_;
};

}  // namespace

Form* makeJoinFieldsSection(const FormContext& context, JoinRoom room) {
  return new FieldsSection(context, room);
}

}  // namespace tenon::ui
