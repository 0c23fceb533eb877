#include "ui/inspector/picker.hpp"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QStylePainter>
#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {

Picker::Choices Picker::choicesOf(const std::vector<std::string>& names) {
  Choices choices;
  choices.reserve(names.size());
  for (const std::string& name : names) choices.push_back({toQt(name), toQt(name)});
  return choices;
}

Picker::Picker(const QString& placeholder) {
  setPlaceholderText(placeholder);
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  setMinimumWidth(px(48));
  setMaxVisibleItems(16);
  setFocusPolicy(Qt::StrongFocus);
  connect(this, &QComboBox::activated, this, [this](int index) { Q_EMIT picked(itemData(index)); });
}

void Picker::showChoices(Choices choices, const std::optional<Choice>& current) {
  if (current && !std::ranges::contains(choices, *current)) choices.push_back(*current);
  if (choices != choices_) {
    choices_ = std::move(choices);
    clear();
    int widest = 0;
    for (const Choice& choice : choices_) {
      addItem(choice.text, choice.value);
      widest = std::max(widest, fontMetrics().horizontalAdvance(choice.text));
    }
    view()->setMinimumWidth(std::min(widest + px(32), px(480)));
  }
  setCurrentIndex(current ? static_cast<int>(std::ranges::find(choices_, *current) - choices_.begin()) : -1);
  setToolTip(plainTip(currentText()));
}

void Picker::keyPressEvent(QKeyEvent* event) {
  // A stock combo box would choose at each key, and here each choice is an edit. Open the list instead.
  const bool typed = !event->text().trimmed().isEmpty() && event->text().front().isPrint();
  if (!typed && event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)
    return QComboBox::keyPressEvent(event);
  showPopup();
  if (typed) view()->keyboardSearch(event->text());
}

void Picker::paintEvent(QPaintEvent*) {
  QStylePainter painter(this);
  QStyleOptionComboBox option;
  initStyleOption(&option);
  painter.drawComplexControl(QStyle::CC_ComboBox, option);
  const bool chosen = currentIndex() >= 0;
  paintLine(painter, rect().adjusted(px(8), 0, -px(20), 0), chosen ? currentText() : placeholderText(),
            font(), color(chosen && isEnabled() ? Role::Text : Role::Muted));
}

}  // namespace tenon::ui
