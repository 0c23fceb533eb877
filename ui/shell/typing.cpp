#include "ui/shell/typing.hpp"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace tenon::ui {
namespace {

class KeyKeeper : public QObject {
 public:
  explicit KeyKeeper(QAction& action) : QObject(&action), keys_(action.shortcut()) {}

 private:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    return event->type() == QEvent::ShortcutOverride &&
           QKeySequence(dynamic_cast<QKeyEvent&>(*event).keyCombination()) == keys_;
  }

  QKeySequence keys_;
};

}  // namespace

void keepKeysWhileTyping(QAction& action) {
  auto* keeper = new KeyKeeper(action);
  QObject::connect(qApp, &QApplication::focusChanged, keeper, [keeper](QWidget* /*before*/, QWidget* now) {
    if (now != nullptr) now->installEventFilter(keeper);
  });
}

void commitTyping(PipelineDocument& document, const QWidget& window) {
  document.collectTyping();
  QWidget* focused = window.focusWidget();
  if (qobject_cast<QLineEdit*>(focused) == nullptr) return;
  focused->clearFocus();
  if (focused->isVisible()) focused->setFocus();
}

}  // namespace tenon::ui
