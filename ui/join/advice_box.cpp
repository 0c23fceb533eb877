#include "ui/join/advice_box.hpp"

#include <QPainter>

#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {

AdviceBox::AdviceBox(ProblemNote& note, bool compact)
    : title_(makeParagraph({}, TextStyle::SmallStrong, Role::Text)),
      text_(makeParagraph({}, TextStyle::Small, Role::Text)),
      examples_(new LineLabel(TextStyle::Code, Role::Muted)),
      remedies_(new RowList<Row>([this, &note](std::size_t index) {
        const Row row{makeSmallButton({}, {})};
        row.widget->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        connect(row.widget, &QPushButton::clicked, this, [this, &note, index] {
          const auto apply = advice_.remedies[index].apply;  // A copy: the edit brings other advice.
          note.showOutcome(apply());
        });
        return row;
      })) {
  examples_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  remedies_->setMaximumWidth(px(170));
  auto* words = makeColumn(nullptr, 2);
  words->addWidget(title_);
  words->addWidget(examples_);
  words->addWidget(text_);
  auto* line = makeRow(this, 8);
  line->setContentsMargins(px(32), px(8), px(8), px(8));
  line->addLayout(words, 1);
  if (compact) line->setDirection(QBoxLayout::TopToBottom);
  line->addWidget(remedies_, 0, compact ? Qt::AlignLeft : Qt::AlignVCenter);
}

void AdviceBox::showAdvice(const QString& prefix, Advice advice) {
  advice_ = std::move(advice);
  named(this, prefix + '.' + advice_.name, advice_.title);
  setAccessibleDescription(QStringList{advice_.examples, advice_.text}.join(' ').trimmed());
  title_->setText(advice_.title);
  text_->setText(advice_.text);
  examples_->showText(advice_.examples);
  examples_->setVisible(!advice_.examples.isEmpty());
  const auto& rows = remedies_->resizeTo(advice_.remedies.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Advice::Remedy& remedy = advice_.remedies[index];
    named(rows[index].widget, objectName() + '.' + remedy.name, remedy.title + ". " + advice_.title);
    rows[index].widget->setText(
        plainCaption(fontMetrics().elidedText(remedy.title, Qt::ElideMiddle, px(170))));
    rows[index].widget->setToolTip(plainTip(remedy.title));
  }
  update();
}

void AdviceBox::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  const Role role = advice_.isWarning ? Role::Warning : Role::Muted;
  paintBox(painter, rect(), px(8), tint(role, 0.09));
  paintIcon(painter, QRectF(px(9), px(7), px(16), px(16)), advice_.isWarning ? "warning" : "join",
            color(role));
}

}  // namespace tenon::ui
