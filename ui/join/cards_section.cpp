// The inputs' cards side by side, and the linking of their columns by mouse or by keys.
#include <QKeyEvent>
#include <QScrollBar>
#include <algorithm>

#include "ui/document/graph_gestures.hpp"
#include "ui/document/text.hpp"
#include "ui/join/input_card.hpp"
#include "ui/join/join_section.hpp"
#include "ui/join/link_layer.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

constexpr int kLaneHeight = 5;

bool skipsACard(const JoinLink& link) {
  const auto [first, last] = std::minmax(link[0].input, link[1].input);
  return last - first > 1;
}

class CardsSection : public JoinSection {
  Q_DECLARE_TR_FUNCTIONS(CardsSection)

 public:
  explicit CardsSection(const FormContext& context)
      : JoinSection(context, "input", {}),
        scroller_(new QScrollArea),
        board_(new QWidget),
        row_(makeRow(nullptr, 0)),
        layer_(new LinkLayer(*board_, [this] { return lines(); })) {
    auto* add = makeIconButton("plus", controlName("add"), tr("Add an input"));
    connect(add, &QToolButton::clicked, this,
            [this, add] { offerSources(add->mapToGlobal(add->rect().bottomLeft())); });
    auto* all = makeRow(board_, 4, 8);
    all->addLayout(row_, 1);
    all->addWidget(add, 0, Qt::AlignVCenter);
    scroller_->setObjectName(controlName("board"));
    scroller_->setFrameShape(QFrame::NoFrame);
    scroller_->setFocusPolicy(Qt::NoFocus);
    scroller_->setWidgetResizable(true);
    scroller_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    scroller_->setWidget(board_);
    board_->setBackgroundRole(QPalette::AlternateBase);
    controls()->addWidget(scroller_);
  }

 private:
  void offerSources(QPoint global) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Picker::Choice& source : context().sources())
      menu->addAction(plainCaption(source.text), this, [this, name = source.text.toStdString()] {
        note()->showOutcome(GraphGestures(context().document).wire(name, {context().step}));
      });
    menu->popup(global);
  }

  void addCard() {
    const std::size_t input = cards_.size();
    InputCard* card = cards_.emplace_back(new InputCard(context(), input, *note()));
    row_->addWidget(card, 1);
    card->show();
    layer_->raise();
    const auto keyOf = [input](const QString& name) {
      return JoinKey{.input = input, .field = name.toStdString()};
    };
    const ColumnList* list = &card->columns();
    connect(list, &ColumnList::dragged, this,
            [this, keyOf](const QString& name, QPoint global) { dragTo(keyOf(name), global); });
    connect(list, &ColumnList::dropped, this, [this](QPoint global) { putDown(targetAt(global)); });
    connect(list, &ColumnList::chosen, this, [this, keyOf](const QString& name) {
      if (!name.isEmpty()) choose(keyOf(name));
    });
    connect(list, &ColumnList::unlinkRequested, this, [this, keyOf](const QString& name) {
      note()->showOutcome(gestures().unlinkColumn(keyOf(name)));
    });
    connect(list, &ColumnList::steppedAside, this,
            [this, input](int direction) { focusCard(input + direction); });
    connect(list, &ColumnList::currentRowChanged, layer_, qOverload<>(&QWidget::update));
    connect(list->verticalScrollBar(), &QScrollBar::valueChanged, layer_, qOverload<>(&QWidget::update));
    connect(card, &InputCard::movedTo, this, [this, input](QPoint global) {
      for (std::size_t place = 0; place < cards_.size(); ++place)
        if (place != input && cards_[place]->rect().contains(cards_[place]->mapFromGlobal(global)))
          return note()->showOutcome(gestures().moveInput(input, place));
    });
  }

  void focusCard(std::size_t input) {
    if (input >= cards_.size()) return;
    cards_[input]->columns().setFocus();
    scroller_->ensureWidgetVisible(cards_[input]);
    layer_->update();
  }

  void pickUp(std::optional<JoinKey> column) {
    carried_ = std::move(column);
    pointer_.reset();
    showHints();
  }

  void showHints() {
    for (std::size_t input = 0; input < cards_.size(); ++input) {
      std::map<QString, double> rates;
      for (const ColumnOverlap& overlap : figures().details().suggestions.orEmpty().overlaps)
        if (carried_ && overlap.input == carried_->input && overlap.field == carried_->field &&
            overlap.otherInput == input)
          rates[toQt(overlap.otherField)] = overlap.matchRate;
      cards_[input]->columns().showRates(std::move(rates));
      cards_[input]->columns().mark(carried_ && carried_->input == input ? toQt(carried_->field) : QString());
    }
    layer_->update();
  }

  std::optional<JoinKey> targetAt(QPoint global) const {
    if (!carried_ || !scroller_->rect().contains(scroller_->mapFromGlobal(global))) return std::nullopt;
    for (std::size_t input = 0; input < cards_.size(); ++input)
      if (const QString name = cards_[input]->columns().columnAt(global);
          !name.isEmpty() && input != carried_->input)
        return JoinKey{.input = input, .field = name.toStdString()};
    return std::nullopt;
  }

  void dragTo(const JoinKey& column, QPoint global) {
    if (!carried_ || !isSameColumn(*carried_, column)) pickUp(column);
    const QPoint point = board_->mapFromGlobal(global);
    pointer_ = point;
    scroller_->ensureVisible(point.x(), point.y(), px(24), 0);
    const auto target = targetAt(global);
    for (std::size_t input = 0; input < cards_.size(); ++input)
      if (input != column.input)
        cards_[input]->columns().mark(target && target->input == input ? toQt(target->field) : QString());
    layer_->update();
  }

  void putDown(const std::optional<JoinKey>& target) {
    const auto column = carried_;
    pickUp(std::nullopt);
    if (column && target) note()->showOutcome(gestures().addLink({*column, *target}));
  }

  void choose(const JoinKey& column) {
    if (carried_ && carried_->input != column.input) return putDown(column);
    pickUp(column);
    focusCard(column.input + 1 < cards_.size() ? column.input + 1 : column.input - 1);
  }

  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() != Qt::Key_Escape || !carried_) return event->ignore();
    pickUp(std::nullopt);
  }

  /// Where a link meets a column's card.
  std::optional<QPointF> anchor(const JoinKey& column, bool onRight) const {
    if (column.input >= cards_.size()) return std::nullopt;
    const InputCard& card = *cards_[column.input];
    return card.columns().heightOf(toQt(column.field)).transform([&](int height) {
      return QPointF(card.x() + (onRight ? card.width() : 0),
                     card.columns().viewport()->mapTo(board_, QPoint(0, height)).y());
    });
  }

  std::optional<LinkLayer::Line> lineOf(JoinLink link) const {
    if (link[0].input > link[1].input) std::swap(link[0], link[1]);
    const auto from = anchor(link[0], true);
    const auto to = anchor(link[1], false);
    return from && to ? std::optional(LinkLayer::Line{*from, *to}) : std::nullopt;
  }

  /// To the pointer, or else to the column that has the keyboard.
  std::optional<LinkLayer::Line> carriedLine(const JoinKey& column) const {
    if (pointer_)
      return anchor(column, pointer_->x() > cards_[column.input]->x()).transform([&](QPointF from) {
        return LinkLayer::Line{from, *pointer_};
      });
    for (std::size_t input = 0; input < cards_.size(); ++input)
      if (const ColumnList& list = cards_[input]->columns(); list.hasFocus() && input != column.input)
        return lineOf({column, {.input = input, .field = list.currentColumn().toStdString()}});
    return std::nullopt;
  }

  std::vector<LinkLayer::Line> lines() const {
    std::vector<LinkLayer::Line> all;
    int lane = 0;
    for (const JoinLink& link : links_) {
      auto line = lineOf(link);
      if (!line) continue;
      if (skipsACard(link)) line->lane = px(kLaneHeight * ++lane) + 0.5;
      all.push_back(*line);
    }
    if (const auto line = carried_ ? carriedLine(*carried_) : std::nullopt)
      all.emplace_back(*line).isCarried = true;
    return all;
  }

  void refreshControls(const Step& step, Problems&) override {
    if (cards_.size() != step.inputs.size()) carried_.reset();
    for (; cards_.size() > step.inputs.size(); cards_.pop_back()) {
      row_->removeWidget(cards_.back());
      retire(cards_.back());
    }
    while (cards_.size() < step.inputs.size()) addCard();
    const JoinConfig config = gestures().config();
    links_ = joinLinks(config);
    for (InputCard* card : cards_) card->refresh(step, config);
    row_->setSpacing(px(cards_.size() > 2 ? 24 : 56));
    row_->setContentsMargins(0, px(kLaneHeight * static_cast<int>(std::ranges::count_if(links_, skipsACard))),
                             0, 0);
    showHints();
  }

  QScrollArea* scroller_;
  QWidget* board_;
  QHBoxLayout* row_;
  LinkLayer* layer_;
  std::vector<InputCard*> cards_;
  std::vector<JoinLink> links_;
  std::optional<JoinKey> carried_;
  std::optional<QPoint> pointer_;  ///< On the board, while the mouse carries the column.
};

}  // namespace

Form* makeJoinCardsSection(const FormContext& context) { return new CardsSection(context); }

}  // namespace tenon::ui
