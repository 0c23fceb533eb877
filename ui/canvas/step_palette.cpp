#include "ui/canvas/step_palette.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QMimeData>
#include <QPainter>
#include <QStyledItemDelegate>
#include <algorithm>

#include "core/transforms/beam_catalogue.hpp"
#include "core/transforms/catalogue.hpp"
#include "ui/document/spec_text.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

constexpr const char* kStepMimeType = "application/x-tenon-step";
constexpr int kStepTypeRole = Qt::UserRole;

QString categoryTitle(Category category) {
  switch (category) {
    case Category::Read: return StepPalette::tr("Read");
    case Category::Shape: return StepPalette::tr("Shape");
    case Category::Join: return StepPalette::tr("Join");
    case Category::Write: return StepPalette::tr("Write");
  }
  return {};
}

class PaletteList : public QListWidget {
 protected:
  QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
    auto* data = new QMimeData;
    data->setData(kStepMimeType, items.constFirst()->data(kStepTypeRole).toByteArray());
    return data;
  }
};

class PaletteDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {0, px(24)}; }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const QString title = index.data().toString();
    const std::string type = index.data(kStepTypeRole).toString().toStdString();
    if (type.empty())
      return paintLine(*painter, option.rect.adjusted(px(4), px(4), 0, 0), title,
                       font(TextStyle::SmallStrong), color(Role::Muted));
    const bool active = option.widget->parentWidget()->isAncestorOf(QApplication::focusWidget());
    if (active && option.state.testFlag(QStyle::State_Selected))
      paintBox(*painter, option.rect, px(6), tint(Role::Accent));
    else if (option.state.testFlag(QStyle::State_MouseOver))
      paintBox(*painter, option.rect, px(6), tint(Role::Muted, 0.1));
    stepIcon(type).paint(painter, option.rect.left() + px(8), option.rect.top() + px(4), px(16), px(16));
    paintLine(*painter, option.rect.adjusted(px(32), 0, 0, 0), title, font(TextStyle::Body),
              color(Role::Text));
  }
};

}  // namespace

const TransformSpec* draggedSpec(const QMimeData& data) {
  return describeType(data.data(kStepMimeType).toStdString());
}

int searchScore(const TransformSpec& spec, const QString& search) {
  const QString names = specText(spec.title) + toQt(" " + spec.title + " " + spec.type);
  QString synonyms;
  for (const std::string& synonym : spec.synonyms) synonyms += toQt(synonym) + ' ';
  const QStringList words = search.split(' ', Qt::SkipEmptyParts);
  const auto hasAllWords = [&](const QString& text) {
    return std::ranges::all_of(words,
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
  };
  if (names.startsWith(search.trimmed(), Qt::CaseInsensitive)) return 3;
  return hasAllWords(names) ? 2 : hasAllWords(names + ' ' + synonyms) ? 1 : 0;
}

StepPalette::StepPalette(const QString& name, Sieve sieve)
    : sieve_(std::move(sieve)),
      search_(named(new QLineEdit, name + ".search", tr("Find a step"))),
      list_(named(new PaletteList, name + ".list", tr("Steps"))),
      noMatch_(makeParagraph(tr("No step matches that."))) {
  named(this, name, tr("Palette"));
  search_->setPlaceholderText(tr("Find a step"));
  search_->addAction(icon("search"), QLineEdit::LeadingPosition);
  list_->setFrameShape(QFrame::NoFrame);
  list_->setItemDelegate(new PaletteDelegate(list_));
  list_->setDragDropMode(sieve_ ? QAbstractItemView::NoDragDrop : QAbstractItemView::DragOnly);
  list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  list_->viewport()->setAttribute(Qt::WA_Hover);
  for (QWidget* widget : std::initializer_list<QWidget*>{search_, list_}) widget->installEventFilter(this);
  setFocusProxy(search_);

  auto* column = makeColumn(this, 4, 12);
  column->addWidget(search_);
  column->addWidget(noMatch_);
  column->addWidget(list_);
  connect(search_, &QLineEdit::textChanged, this, &StepPalette::filter);
  connect(list_, &QListWidget::itemClicked, this, &StepPalette::choose);
  filter();
}

void StepPalette::filter() {
  list_->clear();
  QString heading;
  int bestScore = 0;
  const auto offer = [&](const TransformSpec& spec, const QString& group, int score) {
    if (score == 0 || (sieve_ && !sieve_(spec))) return;
    if (std::exchange(heading, group) != group)
      (new QListWidgetItem(group, list_))->setFlags(Qt::NoItemFlags);
    auto* item = new QListWidgetItem(specText(spec.title), list_);
    item->setData(kStepTypeRole, toQt(spec.type));
    item->setToolTip(plainTip(specText(spec.title) + '\n' + specText(spec.summary)));
    if (score > bestScore && (sieve_ || !search_->text().isEmpty())) list_->setCurrentItem(item);
    bestScore = std::max(bestScore, score);
  };
  // These would push Join and the writers out of sight.
  static const std::vector<TransformSpec> kRarer = graphSpecs();
  for (const bool rare : {false, true})
    for (const TransformSpec& spec : transformSpecs())
      if (rare ==
          (spec.type == "Reshuffle" || std::ranges::contains(kRarer, spec.type, &TransformSpec::type)))
        offer(spec, rare ? tr("More steps") : categoryTitle(spec.category),
              searchScore(spec, search_->text()));
  for (const TransformSpec& spec : beamOnlySpecs())
    offer(spec, tr("On Beam only"), searchScore(spec, search_->text()));
  noMatch_->setVisible(bestScore == 0);
}

void StepPalette::choose(const QListWidgetItem* item) {
  const TransformSpec* spec =
      item != nullptr ? describeType(item->data(kStepTypeRole).toString().toStdString()) : nullptr;
  if (spec == nullptr) return;
  search_->clear();
  Q_EMIT chosen(*spec);
}

bool StepPalette::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) list_->viewport()->update();
  if (event->type() != QEvent::KeyPress) return false;
  const int key = dynamic_cast<QKeyEvent&>(*event).key();
  if (key == Qt::Key_Return || key == Qt::Key_Enter)
    choose(list_->currentItem());
  else if (key == Qt::Key_Escape && (sieve_ || search_->text().isEmpty()))
    Q_EMIT dismissed();
  else if (key == Qt::Key_Escape)
    search_->clear();
  else if (watched == search_ && (key == Qt::Key_Up || key == Qt::Key_Down))
    QApplication::sendEvent(list_, event);
  else
    return false;
  return true;
}

}  // namespace tenon::ui
