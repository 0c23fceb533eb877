#pragma once

#include <QLabel>

namespace tenon::ui {

/// Says why the text gives no graph, and leads to the place.
class ErrorBanner : public QWidget {
  Q_OBJECT

 public:
  explicit ErrorBanner(QWidget* parent);

  void setMessage(const QString& message) { message_->setText(message); }

 Q_SIGNALS:
  void followed();

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QLabel* message_;
};

}  // namespace tenon::ui
