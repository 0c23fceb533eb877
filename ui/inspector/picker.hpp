#pragma once

#include <QComboBox>

namespace tenon::ui {

/// A drop-down list that can be refreshed at any time without closing, and that reports only a person's
/// choices.
class Picker : public QComboBox {
  Q_OBJECT

 public:
  struct Choice {
    QString text;
    QVariant value;
    bool operator==(const Choice&) const = default;
  };
  using Choices = std::vector<Choice>;

  /// Choices whose value is their text.
  static Choices choicesOf(const std::vector<std::string>& names);

  explicit Picker(const QString& placeholder = {});

  /// A `current` that is not among the choices is added, so that a stale value stays in sight. With none, the
  /// placeholder shows.
  void showChoices(Choices choices, const std::optional<Choice>& current = std::nullopt);

 Q_SIGNALS:
  void picked(const QVariant& value);

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  Choices choices_;
};

}  // namespace tenon::ui
