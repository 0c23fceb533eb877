#include "ui/join/side_view.hpp"

#include <QAbstractButton>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/join/join_words.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

/// By JoinPart::Rows.
constexpr std::array kPartRoles{Role::Matched, Role::Warning, Role::Muted};
constexpr std::array kPartNames{"matched", "unmatched", "null"};

/// Solid, hatched or hollow, so that colour is not all that tells the parts apart.
void paintPart(QPainter& painter, const QRectF& box, std::size_t part) {
  const Role role = kPartRoles.at(part);
  if (role == Role::Matched) return paintBox(painter, box, px(3), color(role));
  paintBox(painter, box, px(3), tint(role, 0.15), color(role));
  if (role != Role::Warning) return;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setClipRect(box.adjusted(1, 1, -1, -1));
  painter.setPen(QPen(color(role), 1.2));
  for (int offset = 0; offset < box.width() + box.height(); offset += px(5))
    painter.drawLine(
        QLineF(box.left() + offset - box.height(), box.bottom(), box.left() + offset, box.top()));
  painter.restore();
}

}  // namespace

class SideView::PartButton : public QAbstractButton {
 public:
  explicit PartButton(std::size_t part) : part_(part) {
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFont(ui::font(TextStyle::Small));
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
  }

  QSize sizeHint() const override { return {fontMetrics().horizontalAdvance(text()) + px(24), px(20)}; }
  QSize minimumSizeHint() const override { return {px(32), px(20)}; }

 private:
  void nextCheckState() override {}

  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    paintBox(painter, rect(), px(4),
             isChecked() ? tint(Role::Accent) : tint(Role::Muted, underMouse() ? 0.1 : 0),
             tint(Role::Accent, hasFocus() ? 1 : 0), 2);
    paintPart(painter, QRectF(px(4), px(5), px(10), px(10)), part_);
    paintLine(painter, rect().adjusted(px(18), 0, 0, 0), text(), font(),
              color(isChecked() ? Role::Accent : Role::Text));
  }

  std::size_t part_;
};

class SideView::Bar : public QWidget {
 public:
  explicit Bar(SideView& side) : side_(side) {
    setFixedHeight(px(12));
    setCursor(Qt::PointingHandCursor);
  }

  void showCounts(const SideCounts& counts) {
    sizes_ = {counts.matched, counts.unmatched() - counts.nullKeys, counts.nullKeys};
    update();
  }

 private:
  /// Each part that has rows gets enough width to be clicked, and its share of the rest.
  std::array<QRectF, 3> boxes() const {
    const double least = px(12);
    const double gap = px(2);
    const auto present =
        static_cast<double>(std::ranges::count_if(sizes_, [](auto size) { return size > 0; }));
    const double spare = width() + gap - (present * (least + gap));
    double total = 0;
    for (const std::uint64_t size : sizes_) total += static_cast<double>(size);
    std::array<QRectF, 3> all;
    double left = 0;
    for (std::size_t part = 0; part < all.size(); ++part) {
      if (sizes_.at(part) == 0) continue;
      all.at(part) = {left, 0, least + (spare * static_cast<double>(sizes_.at(part)) / total),
                      1.0 * height()};
      left = all.at(part).right() + gap;
    }
    return all;
  }

  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    const auto all = boxes();
    if (std::ranges::all_of(all, &QRectF::isNull)) paintBox(painter, rect(), px(3), color(Role::Divider));
    for (std::size_t part = 0; part < all.size(); ++part)
      if (!all.at(part).isNull()) paintPart(painter, all.at(part), part);
  }

  void mousePressEvent(QMouseEvent* event) override {
    const auto all = boxes();
    for (std::size_t part = 0; part < all.size(); ++part)
      if (all.at(part).contains(event->position())) return side_.buttons_.at(part)->click();
  }

  SideView& side_;
  std::array<std::uint64_t, 3> sizes_{};
};

SideView::SideView(const QString& objectName, bool compact)
    : compact_(compact), title_(new LineLabel(TextStyle::Small, Role::Muted)), bar_(new Bar(*this)) {
  bar_->setObjectName(objectName);
  auto* column = makeColumn(this, 2);
  auto* legend = makeRow(nullptr, compact ? 0 : 4);
  if (compact) {
    column->addWidget(title_);
    column->addWidget(bar_);
    column->addLayout(legend);
  } else {
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    legend->addWidget(title_, 1);
    column->addLayout(legend);
    column->addWidget(bar_);
  }
  for (std::size_t part = 0; part < buttons_.size(); ++part) {
    auto* button = buttons_.at(part) = new PartButton(part);
    button->setObjectName(objectName + '.' + kPartNames.at(part));
    // A summary is too narrow for all three on one line.
    if (compact && part + 1 == buttons_.size())
      column->addWidget(button, 0, Qt::AlignLeft);
    else
      legend->addWidget(button);
    connect(button, &QAbstractButton::clicked, this, [this, button, part] {
      Q_EMIT partChosen(static_cast<JoinPart::Rows>(part), button->accessibleDescription());
    });
  }
  if (compact) legend->addStretch();
}

void SideView::showCounts(const QString& title, const SideCounts& counts, bool keepsUnmatched) {
  title_->showText(tr("%1 (%2)").arg(title, JoinWords::count(counts.rows)));
  const std::array sizes{counts.matched, counts.unmatched(), counts.nullKeys};
  const QString unmatched = compact_         ? tr("%1 unmatched")
                            : keepsUnmatched ? tr("%1 unmatched, kept")
                                             : tr("%1 unmatched, dropped");
  const std::array texts{tr("%1 matched"), unmatched, tr("(%1 null)")};
  const std::array chips{tr("%1 with a match"), tr("%1 without a match"), tr("%1 with a null key")};
  QStringList said;
  for (std::size_t part = 0; part < buttons_.size(); ++part) {
    PartButton& button = *buttons_.at(part);
    button.setText(texts.at(part).arg(JoinWords::count(sizes.at(part))));
    button.setAccessibleDescription(chips.at(part).arg(title));
    button.setAccessibleName(tr("%1, %2").arg(button.accessibleDescription(), rowsText(sizes.at(part))));
    button.setToolTip(plainTip(tr("%1. Click to see them.").arg(button.accessibleName())));
    button.setVisible(sizes.at(part) > 0 || part == 0);
    if (!button.isHidden()) said.append(button.text());
  }
  bar_->showCounts(counts);
  bar_->setAccessibleName(tr("%1: %2").arg(title, said.join(", ")));
  bar_->setToolTip(plainTip(bar_->accessibleName()));
}

void SideView::markPart(std::optional<JoinPart::Rows> rows) {
  for (std::size_t part = 0; part < buttons_.size(); ++part)
    buttons_.at(part)->setChecked(rows == static_cast<JoinPart::Rows>(part));
}

}  // namespace tenon::ui
