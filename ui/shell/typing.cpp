#include "ui/shell/typing.hpp"

#include <QLineEdit>

namespace tenon::ui {

void commitTyping(PipelineDocument& document, const QWidget& window) {
  document.collectTyping();
  QWidget* focused = window.focusWidget();
  if (qobject_cast<QLineEdit*>(focused) == nullptr) return;
  focused->clearFocus();
  if (focused->isVisible()) focused->setFocus();
}

}  // namespace tenon::ui
