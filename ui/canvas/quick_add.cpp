#include "ui/canvas/quick_add.hpp"

#include <QPainter>
#include <QScreen>
#include <algorithm>

#include "ui/canvas/step_palette.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

QString headingFor(const Site& site) {
  if (site.reader) return QuickAdd::tr("Add a step before %1").arg(toQt(site.reader->step));
  if (site.inputs.size() == 1) return QuickAdd::tr("Add a step after %1").arg(toQt(site.inputs.front()));
  return site.inputs.empty() ? QuickAdd::tr("Add a step") : QuickAdd::tr("Add a step after the selection");
}

}  // namespace

QuickAdd::QuickAdd(const Site& site, QWidget* parent) : QWidget(parent, Qt::Popup) {
  named(this, "canvas.quickAdd", headingFor(site));
  auto* steps = new StepPalette("quickAdd", [site](const TransformSpec& spec) { return site.takes(spec); });
  QLabel* heading = makeParagraph(headingFor(site), TextStyle::SmallStrong);
  heading->setContentsMargins(px(12), px(8), px(12), 0);
  steps->layout()->setContentsMargins(px(8), px(8), px(8), px(8));
  auto* column = makeColumn(this, 0, 1);
  column->addWidget(heading);
  column->addWidget(steps, 1);
  resize(px(240), px(376));
  steps->setFocus();
  connect(steps, &StepPalette::dismissed, this, &QWidget::close);
  connect(steps, &StepPalette::chosen, this, [this](const TransformSpec& spec) {
    close();
    Q_EMIT chosen(spec);
  });
}

void QuickAdd::popUp(QPoint screenPoint) {
  const QRect room = parentWidget()->screen()->availableGeometry();
  move(std::max(room.left(), std::min(screenPoint.x(), room.right() - width())),
       std::max(room.top(), std::min(screenPoint.y(), room.bottom() - height())));
  show();
}

void QuickAdd::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  paintBox(painter, rect(), 0, color(Role::Surface), color(Role::Outline));
}

}  // namespace tenon::ui
