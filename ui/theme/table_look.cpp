#include "ui/theme/table_look.hpp"

#include <QHeaderView>
#include <QTableView>

#include "ui/theme/theme.hpp"

namespace tenon::ui {

void applyTableLook(QTableView& view) {
  view.setFrameShape(QFrame::NoFrame);
  view.setShowGrid(false);
  view.setWordWrap(false);
  view.setTabKeyNavigation(false);
  view.setCornerButtonEnabled(false);
  view.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  view.verticalHeader()->hide();
  view.verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  view.verticalHeader()->setMinimumSectionSize(px(24));
  view.verticalHeader()->setDefaultSectionSize(px(24));
  view.horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  view.horizontalHeader()->setHighlightSections(false);
  view.horizontalHeader()->setFont(font(TextStyle::Small));
}

}  // namespace tenon::ui
