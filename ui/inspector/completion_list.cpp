#include "ui/inspector/completion_list.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

constexpr int kCandidateHeight = 24;
constexpr int kCandidatesInSight = 8;

class CandidateDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
    return {1, px(kCandidateHeight)};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    if (option.state.testFlag(QStyle::State_Selected))
      painter->fillRect(option.rect, tint(Role::Accent, 0.16));
    const QRect row = option.rect.adjusted(px(8), 0, -px(8), 0);
    const QString label = index.data().toString();
    paintLine(*painter, row, label, font(TextStyle::Code), color(Role::Text));
    const int taken = QFontMetrics(font(TextStyle::Code)).horizontalAdvance(label) + px(16);
    paintLine(*painter, row.adjusted(taken, 0, 0, 0), index.data(Qt::AccessibleDescriptionRole).toString(),
              font(TextStyle::Small), color(Role::Muted), Qt::AlignRight);
  }
};

}  // namespace

CompletionList::CompletionList(QWidget& editor, Host host)
    : QObject(&editor), editor_(editor), host_(std::move(host)) {
  editor.installEventFilter(this);
}

CompletionList::~CompletionList() { delete list_; }

void CompletionList::follow(const QKeyEvent& key) {
  if (key.key() == Qt::Key_Shift) return;
  const QChar typed = key.text().isEmpty() ? QChar() : key.text().back();
  const bool continuesName = typed.isLetterOrNumber() || QStringView(u"_.`").contains(typed);
  const bool isCommand = key.modifiers() == Qt::ControlModifier;
  if (isCommand || (!continuesName && (!isOpen() || key.key() != Qt::Key_Backspace))) return close();
  open();
  if (completion_.candidates.size() == 1 && !changesText(completion_.candidates.front())) close();
}

void CompletionList::open() {
  completion_ = host_.complete();
  if (completion_.candidates.empty()) return close();
  if (!isOpen()) makeList();
  list_->clear();
  for (const Candidate& candidate : completion_.candidates) {
    auto* item = new QListWidgetItem(toQt(candidate.label), list_);
    item->setData(Qt::AccessibleDescriptionRole, toQt(candidate.detail));
    item->setToolTip(plainTip(toQt(candidate.detail)));
  }
  list_->setCurrentRow(0);
  placeList();
  list_->show();
}

void CompletionList::close() {
  if (!isOpen()) return;
  list_->hide();
  list_->setObjectName("");
  list_->deleteLater();
  list_.clear();
}

void CompletionList::makeList() {
  list_ = named(new QListWidget(editor_.window()), "completions", tr("Completions"));
  list_->setFrameStyle(QFrame::Box | QFrame::Plain);
  list_->setForegroundRole(paletteRole(Role::Muted));
  list_->setFocusPolicy(Qt::NoFocus);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setItemDelegate(new CandidateDelegate(list_));
  connect(list_, &QListWidget::itemClicked, this, &CompletionList::accept);
}

void CompletionList::placeList() {
  const QWidget& window = *editor_.window();
  const QRect caret = host_.caret().translated(editor_.mapTo(&window, QPoint()));
  const bool hasHelp = std::ranges::any_of(completion_.candidates,
                                           [](const Candidate& one) { return one.detail.contains(' '); });
  const QSize size(
      px(hasHelp ? 440 : 260),
      std::min(list_->count(), kCandidatesInSight) * px(kCandidateHeight) + 2 * list_->frameWidth());
  const int below = caret.bottom() + px(4);
  list_->setGeometry(
      {{std::max(0, std::min(caret.left() - px(16), window.width() - size.width() - px(8))),
        below + size.height() <= window.height() ? below : caret.top() - px(4) - size.height()},
       size});
}

bool CompletionList::eventFilter(QObject*, QEvent* event) {
  switch (event->type()) {
    case QEvent::KeyPress: return takeKey(dynamic_cast<QKeyEvent&>(*event));
    case QEvent::FocusOut:
    case QEvent::Hide:
    case QEvent::InputMethod: close(); break;
    default: break;
  }
  return false;
}

bool CompletionList::takeKey(const QKeyEvent& key) {
  if (key.keyCombination() == (Qt::ControlModifier | Qt::Key_Space)) {
    open();
    return true;
  }
  if (!isOpen()) return false;
  switch (key.key()) {
    case Qt::Key_Down: list_->setCurrentRow((list_->currentRow() + 1) % list_->count()); return true;
    case Qt::Key_Up:
      list_->setCurrentRow((list_->currentRow() + list_->count() - 1) % list_->count());
      return true;
    case Qt::Key_Escape: close(); return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Tab: return accept();
    default: return false;
  }
}

bool CompletionList::changesText(const Candidate& candidate) const {
  const auto [begin, end] = completion_.range;
  return host_.text().substr(begin, end - begin) != candidate.text;
}

/// False if there was nothing to write, so that the key keeps its usual meaning.
bool CompletionList::accept() {
  const Candidate chosen = completion_.candidates.at(list_->currentRow());
  close();
  // A click or an undo may have moved the cursor or the text since the list was made.
  if (host_.complete().range != completion_.range || !changesText(chosen)) return false;
  host_.insert(completion_.range, chosen.text);
  return true;
}

}  // namespace tenon::ui
