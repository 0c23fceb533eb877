#include "ui/join/input_card.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

#include "ui/document/graph_gestures.hpp"
#include "ui/document/join_split.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

constexpr std::size_t kColumnsWithoutFilter = 7;
constexpr int kCardHeading = 44;
constexpr qsizetype kLongestSample = 80;

}  // namespace

InputCard::InputCard(FormContext context, std::size_t input, ProblemNote& note)
    : context_(std::move(context)),
      input_(input),
      note_(note),
      alias_(
          new LiveEdit(LiveEdit::Commit::WhenDone,
                       [this](const std::string& alias) { return gestures().renameAlias(input_, alias); })),
      rows_(new LineLabel(TextStyle::Small, Role::Muted)),
      filter_(new QLineEdit),
      columns_(new ColumnList),
      source_(new Picker(tr("Choose a step"))),
      status_(new LineLabel(TextStyle::Small, Role::Warning)),
      keep_(new QCheckBox(tr("Keep unmatched rows"))) {
  const QString letter = inputLetter(input);
  named(this, controlName("card"), tr("Input %1").arg(letter));
  named(alias_, controlName("alias"), tr("Alias of input %1").arg(letter));
  named(filter_, controlName("filter"), tr("Find a column of input %1").arg(letter));
  named(columns_, controlName("columns"), tr("Columns of input %1").arg(letter));
  named(source_, controlName("source"), tr("Step for input %1").arg(letter));
  named(keep_, controlName("keep"), tr("Keep the unmatched rows of input %1").arg(letter));
  rows_->setObjectName(controlName("rows"));
  status_->setObjectName(controlName("status"));
  layOut();
  connect(alias_, &LiveEdit::refused, &note, &ProblemNote::showRefusal);
  connect(filter_, &QLineEdit::textChanged, columns_, &ColumnList::setFilter);
  connect(filter_, &QLineEdit::returnPressed, columns_, qOverload<>(&QWidget::setFocus));
  connect(keep_, &QCheckBox::clicked, this,
          [this](bool on) { note_.showOutcome(gestures().keepUnmatched(input_, on)); });
  connect(source_, &Picker::picked, this, [this](const QVariant& source) {
    note_.showOutcome(
        GraphGestures(context_.document).wire(source.toString().toStdString(), {context_.step, input_}));
  });
}

QString InputCard::controlName(const QString& part) const {
  return QString("inspector.input.%1.%2").arg(QString::number(input_), part);
}

void InputCard::layOut() {
  setMinimumWidth(px(168));
  setMaximumWidth(px(360));
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
  alias_->setFrame(false);
  alias_->setFixedHeight(px(20));
  alias_->setFont(ui::font(TextStyle::Strong));
  alias_->setToolTip(tr("The name that this Join knows the input by. Click to change it."));
  rows_->setContentsMargins(px(2), 0, 0, 0);
  filter_->setFrame(false);
  filter_->setFixedHeight(px(22));
  filter_->setFont(ui::font(TextStyle::Small));
  filter_->setPlaceholderText(tr("Find a column"));
  filter_->addAction(icon("search"), QLineEdit::LeadingPosition);
  keep_->setFont(ui::font(TextStyle::Small));
  keep_->setToolTip(
      tr("The other inputs then become optional. To require only some, split the Join from a card's menu."));
  auto* more = makeIconButton("more", controlName("menu"), tr("Move, split at or disconnect this input"));
  connect(more, &QToolButton::clicked, this,
          [this, more] { showMenu(more->mapToGlobal(more->rect().bottomLeft())); });

  auto* words = makeColumn(nullptr, 0);
  words->addWidget(alias_);
  words->addWidget(rows_);
  auto* top = new QWidget;
  top->setFixedHeight(px(kCardHeading) - 1);
  auto* heading = makeRow(top, 0);
  heading->setContentsMargins(px(36), px(3), px(4), px(4));
  heading->addLayout(words, 1);
  heading->addWidget(more);
  auto* footer = makeColumn(nullptr, 4);
  footer->setContentsMargins(px(8), px(2), px(4), px(4));
  for (QWidget* part : std::initializer_list<QWidget*>{source_, status_, keep_}) footer->addWidget(part);
  auto* column = makeColumn(this, 2, 1);
  column->addWidget(top);
  column->addWidget(filter_);
  column->addWidget(columns_, 1);
  column->addLayout(footer);
}

void InputCard::showMenu(QPoint global) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const auto add = [&](const QString& title, bool enabled, const std::function<Outcome()>& act) {
    menu->addAction(title, this, [this, act] { note_.showOutcome(act()); })->setEnabled(enabled);
  };
  const std::size_t count = context_.document.step(context_.step)->inputs.size();
  add(tr("Move left"), input_ > 0, [this] { return gestures().moveInput(input_, input_ - 1); });
  add(tr("Move right"), input_ + 1 < count, [this] { return gestures().moveInput(input_, input_ + 1); });
  add(tr("Split the Join before this input"), input_ > 1, [this] {
    const Step& join = *context_.document.step(context_.step);
    return splitJoin(context_.document, context_.step, context_.results.joins().surroundings(join), input_);
  });
  add(tr("Disconnect"), true,
      [this] { return GraphGestures(context_.document).remove({}, {{context_.step, input_}}); });
  menu->popup(global);
}

void InputCard::showColumns(const std::vector<JoinLink>& links) {
  const auto& samples = context_.results.joins().details().samples.orEmpty();
  std::vector<ColumnList::Column> columns;
  for (const Field& field : context_.inputSchema(input_)) {
    const JoinKey key{.input = input_, .field = field.name};
    const auto sample = samples.find({input_, field.name});
    columns.push_back(
        {toQt(field.name), field.type,
         sample != samples.end() ? toQt(sample->second).left(kLongestSample) : QString(),
         std::ranges::any_of(links, [&](const JoinLink& link) { return linkUses(link, key); })});
  }
  filter_->setVisible(columns.size() > kColumnsWithoutFilter || !filter_->text().isEmpty());
  columns_->showColumns(std::move(columns));
}

void InputCard::refresh(const Step& join, const JoinConfig& config) {
  const Input& input = join.inputs[input_];
  const auto links = joinLinks(config);
  const auto groups = linkedGroups(links, join.inputs.size());
  alias_->showValue(input.alias);
  keep_->setChecked(keptInputs(config, join.inputs.size())[input_]);
  showColumns(links);
  source_->showChoices(context_.sources());
  source_->setVisible(!input.step);

  const auto count = input.step
                         ? context_.results.rowCount(OutputPort::of(context_.document.graph(), input).name())
                         : std::nullopt;
  const bool counting = context_.results.isCounting();
  rows_->showText(count         ? rowsText(*count)
                  : !input.step ? tr("no step")
                  : counting    ? tr("counting")
                                : tr("not counted"));
  setDimmed(*rows_, counting);

  const bool alone = std::ranges::count(groups, groups[input_]) == 1;
  isLinked_ = !alone && groups[input_] == 0;
  status_->showText(alone ? tr("Not linked: drag a column") : tr("Not linked to input A"));
  status_->setVisible(!isLinked_ && input.step);
  update();
}

void InputCard::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  const QColor outline = isHeld_     ? color(Role::Accent)
                         : isLinked_ ? tint(Role::Outline, 0.6)
                                     : color(Role::Warning);
  paintBox(painter, rect(), px(8), color(Role::Surface), outline, isHeld_ ? 2 : 1);
  painter.fillRect(1, px(kCardHeading), width() - 2, 1, color(Role::Divider));
  paintLetter(painter, QRectF(px(10), px(12), px(20), px(20)), input_);
}

void InputCard::mousePressEvent(QMouseEvent* event) {
  isHeld_ = event->button() == Qt::LeftButton && event->position().y() < px(kCardHeading);
  if (isHeld_) setCursor(Qt::ClosedHandCursor);
  update();
}

void InputCard::mouseReleaseEvent(QMouseEvent* event) {
  unsetCursor();
  update();
  if (std::exchange(isHeld_, false)) Q_EMIT movedTo(event->globalPosition().toPoint());
}

}  // namespace tenon::ui
